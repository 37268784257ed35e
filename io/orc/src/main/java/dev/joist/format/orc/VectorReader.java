package dev.joist.format.orc;

import dev.joist.core.bytes.ByteSink;
import dev.joist.core.row.ColumnType;
import dev.joist.core.row.Moment;
import dev.joist.core.row.Packed;
import dev.joist.format.OpenField;
import java.io.IOException;
import java.math.RoundingMode;
import java.util.Arrays;
import org.apache.orc.TypeDescription;
import org.apache.orc.storage.ql.exec.vector.BytesColumnVector;
import org.apache.orc.storage.ql.exec.vector.ColumnVector;
import org.apache.orc.storage.ql.exec.vector.DecimalColumnVector;
import org.apache.orc.storage.ql.exec.vector.DoubleColumnVector;
import org.apache.orc.storage.ql.exec.vector.LongColumnVector;
import org.apache.orc.storage.ql.exec.vector.MultiValuedColumnVector;
import org.apache.orc.storage.ql.exec.vector.TimestampColumnVector;
import org.apache.orc.storage.ql.exec.vector.UnionColumnVector;

/** Reads the values of one vector of a batch as packed fields. */
@FunctionalInterface
interface VectorReader {
  /** Appends the value at a place of the vector. */
  void read(int place, ByteSink out) throws IOException;

  static VectorReader of(TypeDescription type, ColumnVector vector) {
    VectorReader present = present(type, vector);
    // The library takes 0.0 and -0.0 for a repeat, though it fills the vector all the same.
    boolean filled = vector instanceof DoubleColumnVector;
    return (place, out) -> {
      int at = vector.isRepeating ? 0 : place;
      if (vector.noNulls || !vector.isNull[at]) {
        present.read(filled ? place : at, out);
      } else {
        Packed.writeNull(out);
      }
    };
  }

  private static VectorReader present(TypeDescription type, ColumnVector vector) {
    if (vector instanceof LongColumnVector longs) {
      return (place, out) -> Packed.writeField(longs.vector[place], out);
    }
    if (vector instanceof BytesColumnVector bytes) {
      return (place, out) -> {
        OpenField.checkRoom(bytes.length[place], out);
        // An empty dictionary leaves its vector with no arrays.
        Packed.writeField(
            bytes.length[place] == 0 ? out.array() : bytes.vector[place],
            bytes.length[place] == 0 ? 0 : bytes.start[place],
            bytes.length[place],
            out);
      };
    }
    VectorReader value = value(type, vector);
    return (place, out) -> {
      int start = OpenField.open(out);
      value.read(place, out);
      OpenField.close(start, out);
    };
  }

  /** A reader of values without their headers. */
  private static VectorReader value(TypeDescription type, ColumnVector vector) {
    ColumnType own = OrcTypes.of(type);
    if (vector instanceof DoubleColumnVector doubles) {
      return (place, out) -> Packed.putFloating(doubles.vector[place], own, out);
    }
    if (vector instanceof DecimalColumnVector decimals) {
      return (place, out) ->
          Packed.putBig(
              decimals
                  .vector[place]
                  .getHiveDecimal()
                  .bigDecimalValue()
                  .setScale(type.getScale(), RoundingMode.UNNECESSARY)
                  .unscaledValue(),
              out);
    }
    if (vector instanceof TimestampColumnVector times) {
      return timestamps(own, times);
    }
    ColumnVector[] vectors = Vectors.inner(vector);
    VectorReader[] inner = new VectorReader[vectors.length];
    Arrays.setAll(inner, i -> of(type.getChildren().get(i), vectors[i]));
    if (vector instanceof MultiValuedColumnVector items) {
      return repeating(items, inner);
    }
    UnionColumnVector union = vector instanceof UnionColumnVector tagged ? tagged : null;
    return (place, out) -> {
      for (int member = 0; member < inner.length; member++) {
        if (union == null || union.tags[place] == member) {
          inner[member].read(place, out);
        } else {
          Packed.writeNull(out);
        }
      }
    };
  }

  /**
   * A vector has the milliseconds twice: in its time, and among its nanoseconds. Before 1970
   * Arrow's nanoseconds are negative, and count back from the next second.
   */
  private static VectorReader timestamps(ColumnType type, TimestampColumnVector times) {
    Moment moment = new Moment();
    return (place, out) -> {
      long millis = Math.floorMod(times.time[place], Vectors.MILLIS_PER_DAY);
      moment.set(
          Math.floorDiv(times.time[place], Vectors.MILLIS_PER_DAY),
          millis * 1_000_000 + times.nanos[place] % 1_000_000);
      if (!moment.put(type, out)) {
        throw new IOException("a value has more decimals than its type, " + type);
      }
    };
  }

  private static VectorReader repeating(MultiValuedColumnVector items, VectorReader[] item) {
    return (place, out) -> {
      int first = (int) items.offsets[place];
      for (int i = 0; i < items.lengths[place]; i++) {
        for (VectorReader field : item) {
          field.read(first + i, out);
        }
        OpenField.checkRoom(0, out);
      }
    };
  }
}
