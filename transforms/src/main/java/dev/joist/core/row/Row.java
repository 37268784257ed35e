package dev.joist.core.row;

import dev.joist.core.bytes.ByteSink;
import dev.joist.core.bytes.Slice;

/**
 * The row that a reader or an operator is at. A view that it gives is valid until its next call.
 */
public interface Row {
  /** A column's value as UTF-8 text, without quotes or escapes. A null is empty. */
  Slice text(int column);

  /**
   * Whether a column is null. Text with no word for null has none: there, an empty value is
   * missing.
   */
  default boolean isNull(int column) {
    return false;
  }

  /**
   * Whether the row does not have a column at all, as a JSON object may lack a field. Such a column
   * is null too. A view of another row must pass this on.
   */
  default boolean isAbsent(int column) {
    return false;
  }

  /** The value of a column that is not null, in the form that its {@link ColumnType} describes. */
  default Slice value(int column) {
    return text(column);
  }

  /** Appends the columns from one up to another as {@link Packed} fields. */
  default void pack(int from, int to, ByteSink out) {
    for (int column = from; column < to; column++) {
      Packed.writeField(this, column, out);
    }
  }
}
