package dev.joist.core.batch;

import dev.joist.core.row.Row;

/**
 * The values of a batch, by column or by row. Only selected rows may be asked for.
 *
 * <p>A format extends {@link VectorColumns} if it stores columns, and {@link RowColumns} if it
 * stores rows.
 */
public interface Columns {
  /**
   * A column, valid until the next batch. Its first use may decode or compute it, for the rows that
   * are selected then.
   */
  Vector column(int column);

  /**
   * A view of one row, valid until the next call. Where it can be, it is the format's own row,
   * whose bytes an encoder may copy.
   */
  Row row(int row);

  /**
   * Whether its rows are no more than views of its columns, as with a format that stores columns. A
   * batch then shows the rows itself, and packs many at once.
   */
  default boolean isColumnar() {
    return false;
  }
}
