package dev.joist.format.parquet;

import dev.joist.core.bytes.ByteSink;
import dev.joist.storage.SharedFile;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;

/** The stored bytes of a file's pages, for one thread. */
interface PageSource extends Closeable {
  /** Prepares to read a group, and says up to where in the file its pages may reach. */
  long enter(RowGroupInfo group) throws IOException;

  void read(long position, byte[] into, int at, int length) throws IOException;

  /** Whether it also has what lies outside the row groups, for {@link #readIndex}. */
  boolean hasWholeFile();

  /** The bytes of a page index or a Bloom filter. */
  byte[] readIndex(long position, int length) throws IOException;

  /** A file, of which only what is asked for is read. */
  record InFile(SharedFile file, long end) implements PageSource {
    /** Some writers state too small a size for a chunk, so only the footer bounds it. */
    @Override
    public long enter(RowGroupInfo group) {
      return end;
    }

    @Override
    public void read(long position, byte[] into, int at, int length) throws IOException {
      readFully(file.stream(position, position + length), into, at, length);
    }

    @Override
    public boolean hasWholeFile() {
      return true;
    }

    @Override
    public byte[] readIndex(long position, int length) throws IOException {
      if (position < 0 || length > end - position) {
        throw UnreadableParquet.damaged("an index does not fit the file");
      }
      byte[] bytes = new byte[ParquetLimits.checkPage(length)];
      read(position, bytes, 0, length);
      return bytes;
    }

    @Override
    public void close() throws IOException {
      file.close();
    }
  }

  /** Whole groups, end to end in a stream. Each is held while it is read. */
  final class InStream implements PageSource {
    private final InputStream in;
    private final ByteSink held = new ByteSink(0);
    private long start;

    InStream(InputStream in, long start) {
      this.in = in;
      this.start = start;
    }

    @Override
    public long enter(RowGroupInfo group) throws IOException {
      in.skipNBytes(group.start() - start - held.size());
      start = group.start();
      int length = Math.toIntExact(group.storedBytes());
      held.clear();
      readFully(in, held.reserve(length), 0, length);
      held.setSize(length);
      return start + length;
    }

    @Override
    public void read(long position, byte[] into, int at, int length) {
      System.arraycopy(held.array(), (int) (position - start), into, at, length);
    }

    @Override
    public boolean hasWholeFile() {
      return false;
    }

    @Override
    public byte[] readIndex(long position, int length) {
      throw new UnsupportedOperationException("a stream of row groups has no indexes");
    }

    @Override
    public void close() throws IOException {
      in.close();
    }
  }

  private static void readFully(InputStream in, byte[] into, int at, int length)
      throws IOException {
    if (in.readNBytes(into, at, length) < length) {
      throw UnreadableParquet.damaged("it ends early");
    }
  }
}
