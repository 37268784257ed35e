package dev.joist.core.expression;

import dev.joist.core.row.Row;
import java.io.Serializable;

/** Tells whether one column of a row is null to SQL. It is called from many threads. */
@FunctionalInterface
public interface Missing extends Serializable {
  boolean test(Row row);

  /** The test of a column in which no value stands for null. */
  record OnlyNull(int column) implements Missing {
    @Override
    public boolean test(Row row) {
      return row.isNull(column);
    }
  }
}
