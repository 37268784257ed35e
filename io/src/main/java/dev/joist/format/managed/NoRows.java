package dev.joist.format.managed;

import dev.joist.core.batch.Batch;
import dev.joist.format.BadRowException;
import dev.joist.format.BatchReader;
import org.jspecify.annotations.Nullable;

/** The reader of {@link ManagedFile#none}. */
final class NoRows implements BatchReader {
  @Override
  public @Nullable Batch next() {
    return null;
  }

  @Override
  public long offset(int row) {
    return 0;
  }

  @Override
  public long storedPosition() {
    return 0;
  }

  @Override
  public BadRowException fault(int row, String problem) {
    throw new IllegalStateException("There is no row to blame for: " + problem);
  }

  @Override
  public void close() {}
}
