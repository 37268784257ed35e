package dev.joist.plan.workspace;

import dev.joist.sink.Owner;
import dev.joist.storage.Storage;
import java.io.Closeable;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** This run's private folder among the temporary files, made when it is first needed. */
public final class Scratch implements Closeable {
  private static final String PREFIX = "joist-scratch-";
  private static final String OWNER = "owner";
  private static final Storage LOCAL = Storage.of(Map.of());

  private @Nullable Path folder;
  private boolean closed;

  public synchronized Path folder() throws IOException {
    if (closed) {
      throw new InterruptedIOException("The run was cancelled");
    }
    if (folder == null) {
      Path parent = Path.of(System.getProperty("java.io.tmpdir"));
      folder = Files.createTempDirectory(parent, PREFIX);
      Owner.write(LOCAL, LOCAL.resolve(folder.resolve(OWNER).toString()));
      removeDead(parent);
    }
    return folder;
  }

  /** A process that is killed cannot clear up, so the next one does. */
  private static void removeDead(Path parent) throws IOException {
    try (DirectoryStream<Path> others = Files.newDirectoryStream(parent, PREFIX + "*")) {
      for (Path other : others) {
        if (Files.isDirectory(other, LinkOption.NOFOLLOW_LINKS)
            && Files.isWritable(other)
            && Owner.isDead(LOCAL, LOCAL.resolve(other.resolve(OWNER).toString()))) {
          delete(other);
        }
      }
    }
  }

  private static void delete(Path doomed) throws IOException {
    org.apache.hadoop.fs.Path path = LOCAL.resolve(doomed.toString());
    LOCAL.fileSystem(path).delete(path, true);
  }

  @Override
  public synchronized void close() throws IOException {
    closed = true;
    if (folder != null) {
      // Renamed first, so that tasks which are still running cannot add to it.
      delete(Files.move(folder, folder.resolveSibling(folder.getFileName() + "-done")));
      folder = null;
    }
  }
}
