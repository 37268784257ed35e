package dev.joist.core.batch;

import dev.joist.core.bytes.ByteSink;
import dev.joist.core.bytes.Slice;
import dev.joist.core.row.ColumnType;
import dev.joist.core.row.ValueText;
import java.util.Arrays;

/** A vector whose values lie in arrays, by row. The place of a null holds anything. */
public abstract sealed class ArrayVector extends Vector
    permits LongVector, DoubleVector, BytesVector {
  private final ColumnType type;
  private final ByteSink text = new ByteSink(0);
  private boolean[] nulls = new boolean[0];
  private boolean hasNulls;
  private int size;

  ArrayVector(ColumnType type) {
    this.type = type;
  }

  /** Makes room for so many rows, none of them null. */
  final void resetNulls(int rows) {
    if (nulls.length < rows) {
      nulls = new boolean[capacityFor(rows)];
    } else if (hasNulls) {
      Arrays.fill(nulls, false);
    }
    hasNulls = false;
    size = rows;
  }

  public final ColumnType type() {
    return type;
  }

  /** The rows that it has room for. */
  public final int size() {
    return size;
  }

  /** False only if no row is null. */
  public final boolean hasNulls() {
    return hasNulls;
  }

  public final void setNull(int row) {
    nulls[row] = true;
    hasNulls = true;
  }

  /** Makes those of the selected rows null that are null in another vector. */
  public final void addNulls(ArrayVector other, Selection selection) {
    if (other.hasNulls) {
      int[] rows = selection.rows();
      for (int i = 0; i < selection.count(); i++) {
        nulls[rows[i]] |= other.nulls[rows[i]];
      }
      hasNulls = true;
    }
  }

  @Override
  public final boolean isNull(int row) {
    return nulls[row];
  }

  @Override
  public final Slice text(int row) {
    text.clear();
    if (nulls[row]) {
      return text.slice();
    }
    if (ColumnType.isText(type)) {
      return value(row);
    }
    ValueText.write(type, value(row), text);
    return text.slice();
  }
}
