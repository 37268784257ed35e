package dev.joist.format;

import dev.joist.core.batch.Batch;
import dev.joist.core.batch.SingleRow;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Each row of a reader as a batch of its own, so that nothing is copied or read ahead. */
public class SingleRowBatches implements BatchReader {
  private final RowReader reader;
  private final Batch batch = new Batch();
  private final SingleRow columns = new SingleRow();

  public SingleRowBatches(RowReader reader) {
    this.reader = reader;
  }

  @Override
  public @Nullable Batch next() throws IOException {
    return reader.next() ? batch.reset(1, columns.set(reader.row())) : null;
  }

  @Override
  public long offset(int row) {
    return reader.offset();
  }

  @Override
  public long storedPosition() throws IOException {
    return reader.storedPosition();
  }

  @Override
  public BadRowException fault(int row, String problem) throws IOException {
    return reader.fault(problem);
  }

  @Override
  public @Nullable String suspicion() {
    return reader.suspicion();
  }

  @Override
  public long emptyRows() {
    return reader.emptyRows();
  }

  @Override
  public void close() throws IOException {
    reader.close();
  }
}
