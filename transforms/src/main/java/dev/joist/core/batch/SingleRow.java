package dev.joist.core.batch;

import dev.joist.core.bytes.Slice;
import dev.joist.core.row.Row;

/** The columns of a batch of one row. */
public final class SingleRow extends RowColumns {
  private Row only = column -> new Slice();

  public SingleRow set(Row row) {
    if (only != row) {
      only = row;
    }
    return this;
  }

  @Override
  public Row row(int row) {
    return only;
  }
}
