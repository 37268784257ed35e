package dev.joist.core.batch;

import dev.joist.core.bytes.Slice;
import dev.joist.core.row.Row;

/** One row of some columns, read from their vectors. */
public final class VectorRow implements Row {
  private final Columns columns;
  private int row;

  public VectorRow(Columns columns) {
    this.columns = columns;
  }

  /** Points this view at a row, and returns it. */
  public VectorRow at(int number) {
    row = number;
    return this;
  }

  @Override
  public boolean isNull(int column) {
    return columns.column(column).isNull(row);
  }

  @Override
  public boolean isAbsent(int column) {
    return columns.column(column).isAbsent(row);
  }

  @Override
  public Slice value(int column) {
    return columns.column(column).value(row);
  }

  @Override
  public Slice text(int column) {
    return columns.column(column).text(row);
  }
}
