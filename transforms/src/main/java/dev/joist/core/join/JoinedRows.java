package dev.joist.core.join;

import dev.joist.core.batch.Batch;
import dev.joist.core.block.KeyedRecord;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Takes the rows of a join. */
@FunctionalInterface
public interface JoinedRows {
  /** One record for each input, or null where it has none; valid during the call. */
  void add(@Nullable KeyedRecord[] sides) throws IOException;

  /** Its way to take batches of the streamed one of two inputs, if it has one. */
  default @Nullable Batches inBatches(int streamed, JoinTable held) {
    return null;
  }

  /** Takes streamed rows that have one partner at most. */
  interface Batches {
    /**
     * By row, the number of each selected row's key in the table: 0 if the table lacks it, and less
     * if it is missing. A row with a bad key fails, and leaves the selection.
     */
    int[] find(Batch batch);

    /** Takes the selected rows, each with the held row of the key that was found for it, if any. */
    void add(Batch batch, int[] keys) throws IOException;
  }
}
