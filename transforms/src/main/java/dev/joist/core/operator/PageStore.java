package dev.joist.core.operator;

import static java.util.Objects.requireNonNull;

import dev.joist.engine.SpillFile;
import java.io.Closeable;
import java.io.IOException;
import org.apache.beam.sdk.coders.ByteArrayCoder;
import org.jspecify.annotations.Nullable;

/** Pages of bytes that an operator holds: in memory up to a budget, and on disk beyond it. */
final class PageStore implements Closeable {
  private final long budget;
  private @Nullable SpillFile<byte[]> file;
  private long bytesInMemory;
  private long pagesOnDisk;

  PageStore(long budget) {
    this.budget = budget;
  }

  /** Takes over an array, of which so many bytes are in use. */
  Page keep(byte[] array, int size) throws IOException {
    if (bytesInMemory + array.length <= budget) {
      bytesInMemory += array.length;
      return new Page(array, null, size);
    }
    if (file == null) {
      file = SpillFile.create(ByteArrayCoder.of());
    }
    pagesOnDisk++;
    return new Page(null, file.write(array), size);
  }

  /** Forgets all pages, and frees the disk. More may then be kept. */
  @Override
  public void close() throws IOException {
    bytesInMemory = 0;
    closeFile();
  }

  private void closeFile() throws IOException {
    pagesOnDisk = 0;
    if (file != null) {
      file.close();
      file = null;
    }
  }

  /** One page, wherever it is. */
  final class Page {
    private final byte @Nullable [] array;
    private final SpillFile.@Nullable Extent extent;
    private final int size;

    private Page(byte @Nullable [] array, SpillFile.@Nullable Extent extent, int size) {
      this.array = array;
      this.extent = extent;
      this.size = size;
    }

    byte[] bytes() {
      return array != null ? array : requireNonNull(file).read(requireNonNull(extent));
    }

    int size() {
      return size;
    }

    /** Gives its room back. */
    void drop() throws IOException {
      if (array != null) {
        bytesInMemory -= array.length;
      } else if (--pagesOnDisk == 0) {
        closeFile();
      }
    }
  }
}
