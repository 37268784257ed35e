package dev.joist.format;

import static java.util.Objects.requireNonNull;

import dev.joist.core.batch.Batch;
import dev.joist.core.row.Row;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** The selected rows of some batches, one by one. */
final class RowsOfBatches implements RowReader {
  private final BatchReader batches;
  private @Nullable Batch batch;
  private int next;
  private int row;

  RowsOfBatches(BatchReader batches) {
    this.batches = batches;
  }

  @Override
  public boolean next() throws IOException {
    while (batch == null || next == batch.selection().count()) {
      batch = null;
      next = 0;
      row = 0;
      batch = batches.next();
      if (batch == null) {
        return false;
      }
      batches.decodeColumns();
    }
    row = batch.selection().rows()[next++];
    return true;
  }

  @Override
  public Row row() {
    return requireNonNull(batch).row(row);
  }

  @Override
  public BatchReader batches() {
    return batches;
  }

  @Override
  public @Nullable String suspicion() {
    return batches.suspicion();
  }

  @Override
  public long emptyRows() {
    return batches.emptyRows();
  }

  @Override
  public long offset() {
    return batches.offset(row);
  }

  @Override
  public long storedPosition() throws IOException {
    return batch == null ? batches.storedPosition() : batches.storedPosition(row);
  }

  @Override
  public BadRowException fault(String problem) throws IOException {
    return batches.fault(row, problem);
  }

  @Override
  public void close() throws IOException {
    batches.close();
  }
}
