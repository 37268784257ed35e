package dev.joist.core.batch;

import dev.joist.core.bytes.Slice;
import dev.joist.core.row.ColumnType;
import dev.joist.core.row.Packed;
import org.jspecify.annotations.Nullable;

/**
 * One column of a batch. Its form may change from batch to batch.
 *
 * <p>An {@link ArrayVector} or a {@link DictionaryVector} holds its values, and none of them is
 * bad. Any other vector finds a value when it is asked for, and throws a {@link BadDataException}
 * for a bad one. So a tight loop needs no way to fail: it takes the forms that it knows, and leaves
 * the others to a loop over {@link #isNull} and {@link #value}.
 */
public abstract class Vector {
  private @Nullable LongVector asLongs;
  private @Nullable DoubleVector asDoubles;

  /** Whether it is of a form that holds its values, so that none of them is bad. */
  public final boolean holdsValues() {
    return this instanceof ArrayVector || this instanceof DictionaryVector;
  }

  /** See {@link Row#isNull}. */
  public abstract boolean isNull(int row);

  /** See {@link Row#isAbsent}. */
  public boolean isAbsent(int row) {
    return false;
  }

  /** See {@link Row#value}. It is valid until the next call on any vector or row of the batch. */
  public abstract Slice value(int row);

  /** See {@link Row#text}. */
  public abstract Slice text(int row);

  /**
   * Some rows of a column whose values are integers, as longs; null if one of them needs more bits.
   * The result is valid until the next call.
   *
   * @throws BadDataException if one of them is bad
   */
  public final @Nullable LongVector longs(Selection selection) {
    asLongs = asLongs == null ? new LongVector(ColumnType.LONG) : asLongs;
    return longs(selection, asLongs);
  }

  /**
   * The same for one of several users, which brings a vector for the values in case they must move.
   */
  public @Nullable LongVector longs(Selection selection, LongVector spare) {
    LongVector out = spare.reset(selection.end());
    int[] rows = selection.rows();
    for (int i = 0; i < selection.count(); i++) {
      int row = rows[i];
      if (isNull(row)) {
        out.setNull(row);
        continue;
      }
      Slice value = value(row);
      if (!Packed.isLong(value)) {
        return null;
      }
      out.values()[row] = Packed.getLong(value);
    }
    return out;
  }

  /** As {@link #longs}, for a column of floats or doubles. */
  public final DoubleVector doubles(Selection selection) {
    asDoubles = asDoubles == null ? new DoubleVector(ColumnType.Plain.DOUBLE) : asDoubles;
    return doubles(selection, asDoubles);
  }

  /** As {@link #longs(Selection, LongVector)}, for a column of floats or doubles. */
  public DoubleVector doubles(Selection selection, DoubleVector spare) {
    DoubleVector out = spare.reset(selection.end());
    int[] rows = selection.rows();
    for (int i = 0; i < selection.count(); i++) {
      int row = rows[i];
      if (isNull(row)) {
        out.setNull(row);
        continue;
      }
      Slice value = value(row);
      out.values()[row] =
          value.length() == Float.BYTES ? Packed.getFloat(value) : Packed.getDouble(value);
    }
    return out;
  }

  /** The length for an array of so many rows, such that it seldom has to grow again. */
  static int capacityFor(int rows) {
    return rows <= 1 || rows > Batch.USUAL_ROWS ? rows : Integer.highestOneBit(rows - 1) << 1;
  }
}
