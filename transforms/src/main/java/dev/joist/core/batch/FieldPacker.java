package dev.joist.core.batch;

import dev.joist.core.bytes.Words;
import dev.joist.core.row.ColumnType;
import dev.joist.core.row.Packed;
import org.jspecify.annotations.Nullable;

/**
 * The loops that turn one column of many rows into {@link Packed} fields. The vector must {@link
 * Vector#holdsValues hold its values}, and the rows are those of {@code rows} from one place up to
 * another.
 */
public final class FieldPacker {
  /** The most bytes that a field takes besides those that {@link #measure} counts. */
  public static final int FIELD_BYTES = 1 + Long.BYTES;

  /** {@link #pack} moves short values as whole words, and may overwrite so much after a field. */
  public static final int SLACK = 2 * Long.BYTES;

  private FieldPacker() {}

  private static ArrayVector valuesOf(Vector vector) {
    return vector instanceof DictionaryVector coded ? coded.entries() : (ArrayVector) vector;
  }

  private static int @Nullable [] codesOf(Vector vector) {
    return vector instanceof DictionaryVector coded ? coded.codes() : null;
  }

  /** Adds the length of each value that is no number to the size at its row's place. */
  public static void measure(Vector vector, int[] rows, int from, int to, long[] sizes) {
    if (valuesOf(vector) instanceof BytesVector values) {
      int[] codes = codesOf(vector);
      int[] lengths = values.lengths();
      boolean nulls = values.hasNulls();
      for (int i = from; i < to; i++) {
        int entry = codes == null ? rows[i] : codes[rows[i]];
        sizes[i] += nulls && values.isNull(entry) ? 0 : lengths[entry];
      }
    }
  }

  /** Writes each row's field at the end that is at the row's place, and moves that end. */
  static void pack(Vector vector, int[] rows, int from, int to, byte[] out, int[] ends) {
    ArrayVector values = valuesOf(vector);
    if (values instanceof LongVector longs) {
      packLongs(longs, codesOf(vector), rows, from, to, out, ends);
    } else if (values instanceof BytesVector bytes) {
      packBytes(bytes, codesOf(vector), rows, from, to, out, ends);
    } else {
      packDoubles((DoubleVector) values, codesOf(vector), rows, from, to, out, ends);
    }
  }

  private static void packLongs(
      LongVector vector,
      int @Nullable [] codes,
      int[] rows,
      int from,
      int to,
      byte[] out,
      int[] ends) {
    long[] values = vector.values();
    boolean nulls = vector.hasNulls();
    for (int i = from; i < to; i++) {
      int entry = codes == null ? rows[i] : codes[rows[i]];
      long value = values[entry];
      int size = 1 + Packed.lengthOf(value);
      boolean isNull = nulls && vector.isNull(entry);
      int at = ends[i];
      out[at] = (byte) (isNull ? 0 : size);
      Words.putLittleLong(out, at + 1, value);
      ends[i] = at + (isNull ? 1 : size);
    }
  }

  private static void packDoubles(
      DoubleVector vector,
      int @Nullable [] codes,
      int[] rows,
      int from,
      int to,
      byte[] out,
      int[] ends) {
    double[] values = vector.values();
    boolean single = vector.type() == ColumnType.Plain.FLOAT;
    int size = 1 + (single ? Float.BYTES : Double.BYTES);
    for (int i = from; i < to; i++) {
      int entry = codes == null ? rows[i] : codes[rows[i]];
      double value = values[entry];
      boolean isNull = vector.isNull(entry);
      int at = ends[i];
      out[at] = (byte) (isNull ? 0 : size);
      Words.putLittleLong(
          out,
          at + 1,
          single ? Float.floatToRawIntBits((float) value) : Double.doubleToRawLongBits(value));
      ends[i] = at + (isNull ? 1 : size);
    }
  }

  private static void packBytes(
      BytesVector vector,
      int @Nullable [] codes,
      int[] rows,
      int from,
      int to,
      byte[] out,
      int[] ends) {
    byte[] array = vector.array();
    int[] starts = vector.starts();
    int[] lengths = vector.lengths();
    boolean nulls = vector.hasNulls();
    for (int i = from; i < to; i++) {
      int entry = codes == null ? rows[i] : codes[rows[i]];
      if (nulls && vector.isNull(entry)) {
        out[ends[i]++] = 0;
        continue;
      }
      int start = starts[entry];
      int length = lengths[entry];
      int at = Packed.putHeader(length, out, ends[i]);
      if (length <= SLACK && start <= array.length - SLACK) {
        Words.putLittleLong(out, at, Words.getLittleLong(array, start));
        Words.putLittleLong(out, at + Long.BYTES, Words.getLittleLong(array, start + Long.BYTES));
      } else {
        System.arraycopy(array, start, out, at, length);
      }
      ends[i] = at + length;
    }
  }
}
