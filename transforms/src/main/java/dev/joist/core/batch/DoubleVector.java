package dev.joist.core.batch;

import dev.joist.core.bytes.ByteSink;
import dev.joist.core.bytes.Slice;
import dev.joist.core.row.ColumnType;
import dev.joist.core.row.Packed;

/** Doubles, or floats that are widened to doubles. */
public final class DoubleVector extends ArrayVector {
  private final ByteSink packed = new ByteSink(0);
  private double[] values = new double[0];

  public DoubleVector(ColumnType type) {
    super(type);
  }

  /** Makes room for so many rows, none of them null. */
  public DoubleVector reset(int rows) {
    resetNulls(rows);
    if (values.length < rows) {
      values = new double[capacityFor(rows)];
    }
    return this;
  }

  /** The array to read or fill, which {@link #reset} may replace. */
  public double[] values() {
    return values;
  }

  @Override
  public Slice value(int row) {
    packed.clear();
    if (!isNull(row)) {
      Packed.putFloating(values[row], type(), packed);
    }
    return packed.slice();
  }

  @Override
  public DoubleVector doubles(Selection selection, DoubleVector spare) {
    return this;
  }
}
