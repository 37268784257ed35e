package dev.joist.format.managed;

import dev.joist.core.batch.Batch;
import dev.joist.storage.Storage;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import java.util.function.LongPredicate;

/** Rows that a file holds, but that have left its table. */
public interface Deletes extends Serializable {
  /** The deletes at work, for one thread. */
  @FunctionalInterface
  interface Filter {
    /**
     * Takes the deleted rows out of a batch's selection.
     *
     * @param firstRow the position in the file of the batch's row 0
     * @param firstField the batch's column that holds the first of {@link #fields}
     */
    void apply(Batch batch, long firstRow, int firstField);

    /** The filter for some deleted positions. */
    static Filter ofPositions(LongPredicate isDeleted) {
      return (batch, firstRow, firstField) -> batch.retain(row -> !isDeleted.test(firstRow + row));
    }
  }

  /** The fields by which it knows a row, which the table may have dropped. None, if by position. */
  default List<TableField> fields() {
    return List.of();
  }

  /** Loads the deletes, on a worker. */
  Filter open(Storage storage) throws IOException;
}
