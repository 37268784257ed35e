package dev.joist.core.expression;

import dev.joist.core.batch.Columns;
import dev.joist.core.batch.Selection;
import dev.joist.core.batch.Vector;
import org.jspecify.annotations.Nullable;

/**
 * A quicker way to a term's values, for many rows at once. It defines nothing: wherever a value is
 * out of the ordinary it gives up, and the term's {@link Term.Step} computes the batch.
 */
@FunctionalInterface
interface Loop {
  /**
   * The values of some rows, valid until the next call; null if it gives up.
   *
   * @throws BadDataException if an input is bad in one of the rows
   */
  @Nullable Vector run(Columns columns, Selection rows);

  /** A column as the batch has it. */
  record Read(int column) implements Loop {
    @Override
    public Vector run(Columns columns, Selection rows) {
      return columns.column(column);
    }
  }
}
