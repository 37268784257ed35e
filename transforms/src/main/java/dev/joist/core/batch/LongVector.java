package dev.joist.core.batch;

import dev.joist.core.bytes.ByteSink;
import dev.joist.core.bytes.Slice;
import dev.joist.core.row.ColumnType;
import dev.joist.core.row.Moment;
import dev.joist.core.row.Packed;

/**
 * Values that {@link ColumnType} describes as integers, while they fit a long: booleans, integers,
 * decimals without their point, dates and times.
 */
public final class LongVector extends ArrayVector {
  private final ByteSink packed = new ByteSink(0);
  private long[] values = new long[0];

  public LongVector(ColumnType type) {
    super(type);
  }

  /** Whether the values of a type are integers. */
  public static boolean suits(ColumnType type) {
    return type == ColumnType.Plain.BOOLEAN
        || ColumnType.isFixedPoint(type)
        || Moment.isTemporal(type);
  }

  /** Makes room for so many rows, none of them null. */
  public LongVector reset(int rows) {
    resetNulls(rows);
    if (values.length < rows) {
      values = new long[capacityFor(rows)];
    }
    return this;
  }

  /** Makes room for the selected rows, which are null where they are in another vector. */
  public LongVector resetLike(ArrayVector other, Selection selection) {
    reset(selection.end()).addNulls(other, selection);
    return this;
  }

  /** The array to read or fill, which {@link #reset} may replace. */
  public long[] values() {
    return values;
  }

  @Override
  public Slice value(int row) {
    packed.clear();
    if (!isNull(row)) {
      Packed.putLong(values[row], packed);
    }
    return packed.slice();
  }

  @Override
  public LongVector longs(Selection selection, LongVector spare) {
    return this;
  }
}
