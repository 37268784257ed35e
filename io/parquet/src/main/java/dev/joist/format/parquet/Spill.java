package dev.joist.format.parquet;

import static java.util.Objects.requireNonNull;

import dev.joist.engine.SpillFile;
import java.io.Closeable;
import java.io.IOException;
import org.apache.beam.sdk.coders.ByteArrayCoder;
import org.jspecify.annotations.Nullable;

/** Where a reader or a writer keeps what of a row group does not fit the heap. */
final class Spill implements Closeable {
  private @Nullable SpillFile<byte[]> file;

  SpillFile.Extent write(byte[] bytes) throws IOException {
    if (file == null) {
      file = SpillFile.create(ByteArrayCoder.of());
    }
    return file.write(bytes);
  }

  byte[] read(SpillFile.Extent extent) {
    return requireNonNull(file).read(extent);
  }

  /** Drops all that was written. The next write starts a new file. */
  @Override
  public void close() throws IOException {
    SpillFile<byte[]> used = file;
    file = null;
    if (used != null) {
      used.close();
    }
  }
}
