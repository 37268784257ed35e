package dev.joist.format.parquet;

import dev.joist.core.block.Memory;
import dev.joist.storage.Storage;
import java.io.IOException;
import java.io.Serializable;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * Gives a file's footer to the workers. The footer does not travel with each split, since it may be
 * large. It is read again, once for all the splits that a process gets at about one time.
 */
final class FooterCache implements Serializable {
  private static final long serialVersionUID = 1;

  /** About what the parsed description of a leaf or of a column chunk takes. */
  private static final int STRUCTURE_BYTES = 600;

  /** The least recently used first. The last one stays, however large it is. */
  private static final Map<Identity, Footer> RECENT = new LinkedHashMap<>(16, 0.75f, true);

  private static long recentBytes;

  private record Identity(Path path, long length, int crc) implements Serializable {}

  private final Storage storage;
  private final Identity identity;

  FooterCache(Storage storage, Path path, long length, Footer footer) {
    this.storage = storage;
    this.identity = new Identity(path, length, footer.crc());
    remember(identity, footer);
  }

  Footer get() throws IOException {
    Footer footer = recent(identity);
    if (footer == null) {
      footer = Footer.read(storage, identity.path(), identity.length());
      if (footer.crc() != identity.crc()) {
        throw UnreadableParquet.damaged("its footer has changed since it was opened")
            .in(identity.path());
      }
      remember(identity, footer);
    }
    return footer;
  }

  private static synchronized @Nullable Footer recent(Identity file) {
    return RECENT.get(file);
  }

  private static synchronized void remember(Identity file, Footer footer) {
    if (RECENT.putIfAbsent(file, footer) == null) {
      recentBytes += heapBytes(file, footer);
    }
    Iterator<Map.Entry<Identity, Footer>> oldest = RECENT.entrySet().iterator();
    while (recentBytes > Memory.footerBytes() && RECENT.size() > 1) {
      Map.Entry<Identity, Footer> entry = oldest.next();
      recentBytes -= heapBytes(entry.getKey(), entry.getValue());
      oldest.remove();
    }
  }

  private static long heapBytes(Identity file, Footer footer) {
    long structures = (footer.groups().size() + 1L) * (footer.schema().leaves().size() + 1);
    return file.length() - footer.start() + structures * STRUCTURE_BYTES;
  }
}
