package dev.joist.format.orc;

import dev.joist.core.batch.ArrayVector;
import dev.joist.core.batch.DoubleVector;
import dev.joist.core.batch.LongVector;
import dev.joist.core.batch.Vector;
import dev.joist.core.bytes.ByteSink;
import dev.joist.core.bytes.Slice;
import dev.joist.core.row.ColumnType;
import dev.joist.core.row.ValueText;
import dev.joist.format.OpenField;
import java.io.IOException;
import java.util.Arrays;
import java.util.Objects;
import org.apache.orc.storage.ql.exec.vector.BytesColumnVector;
import org.apache.orc.storage.ql.exec.vector.ColumnVector;
import org.apache.orc.storage.ql.exec.vector.DoubleColumnVector;
import org.apache.orc.storage.ql.exec.vector.LongColumnVector;
import org.jspecify.annotations.Nullable;

/** Shows a stretch of one of the library's flat vectors as a column of a batch. */
@FunctionalInterface
interface OrcColumn {
  Vector load(int from, int count) throws IOException;

  /** Null for a vector whose values a {@link VectorReader} has to convert. */
  static @Nullable OrcColumn of(ColumnType type, ColumnVector vector) {
    if (vector instanceof LongColumnVector longs) {
      LongVector out = new LongVector(type);
      return (from, count) -> {
        out.reset(count);
        if (longs.isRepeating) {
          Arrays.fill(out.values(), 0, count, longs.vector[0]);
        } else {
          System.arraycopy(longs.vector, from, out.values(), 0, count);
        }
        return withNulls(vector, from, out);
      };
    }
    if (vector instanceof DoubleColumnVector doubles) {
      DoubleVector out = new DoubleVector(type);
      return (from, count) -> {
        // The library takes 0.0 and -0.0 for a repeat, though it fills the vector all the same.
        System.arraycopy(doubles.vector, from, out.reset(count).values(), 0, count);
        return withNulls(vector, from, out);
      };
    }
    return vector instanceof BytesColumnVector bytes ? new Strings(type, bytes) : null;
  }

  private static boolean isNull(ColumnVector vector, int place) {
    return !vector.noNulls && vector.isNull[vector.isRepeating ? 0 : place];
  }

  private static Vector withNulls(ColumnVector vector, int from, ArrayVector out) {
    for (int row = 0; !vector.noNulls && row < out.size(); row++) {
      if (isNull(vector, from + row)) {
        out.setNull(row);
      }
    }
    return out;
  }

  /** Strings and bytes, which stay in the library's arrays. */
  final class Strings extends Vector implements OrcColumn {
    private final ColumnType type;
    private final BytesColumnVector vector;
    private final Slice view = new Slice();
    private final ByteSink text = new ByteSink(0);
    private int first;

    private Strings(ColumnType type, BytesColumnVector vector) {
      this.type = type;
      this.vector = vector;
    }

    @Override
    public Vector load(int from, int count) throws IOException {
      first = from;
      text.clear();
      for (int row = 0; row < count; row++) {
        Slice value = value(row);
        OpenField.checkRoom(value.length(), text);
        Objects.checkFromIndexSize(value.start(), value.length(), value.array().length);
      }
      return this;
    }

    @Override
    public boolean isNull(int row) {
      return OrcColumn.isNull(vector, first + row);
    }

    @Override
    public Slice value(int row) {
      int place = vector.isRepeating ? 0 : first + row;
      // An empty dictionary leaves its vector with no arrays.
      return isNull(row) || vector.length[place] == 0
          ? view.set(text.array(), 0, 0)
          : view.set(vector.vector[place], vector.start[place], vector.length[place]);
    }

    @Override
    public Slice text(int row) {
      if (ColumnType.isText(type) || isNull(row)) {
        return value(row);
      }
      text.clear();
      ValueText.write(type, value(row), text);
      return text.slice();
    }
  }
}
