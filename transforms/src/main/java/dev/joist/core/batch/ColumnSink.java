package dev.joist.core.batch;

import dev.joist.core.block.RecordSink;
import java.io.IOException;

/** A sink of records that may take rows in columns too, so that they need never be packed. */
public interface ColumnSink extends RecordSink {
  /**
   * Takes the selected rows of a batch, as if each were a record with no key whose value is these
   * columns, packed. If it returns false it has taken none, and wants them as records.
   */
  default boolean offer(Batch batch, int[] columns) throws IOException {
    return false;
  }
}
