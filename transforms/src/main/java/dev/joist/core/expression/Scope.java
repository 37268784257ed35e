package dev.joist.core.expression;

import dev.joist.core.row.ColumnType;

/** The columns that an expression may name. */
public interface Scope {
  /**
   * The position of a column.
   *
   * @throws dev.joist.UsageException if there is none. The place in the expression is added to it.
   */
  int indexOf(String name);

  boolean has(String name);

  ColumnType type(int column);

  Missing missing(int column);

  /** Whether it is a string column of a format that has no other way to hold a time. */
  default boolean mayHoldTimes(int column) {
    return false;
  }
}
