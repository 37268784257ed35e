package dev.joist.format.parquet;

import dev.joist.core.bytes.ByteSink;
import dev.joist.core.bytes.Slice;
import dev.joist.core.bytes.Words;
import dev.joist.core.row.Moment;
import dev.joist.core.row.Packed;
import java.util.HexFormat;

/** Turns stored values into packed ones, in place. */
final class ValueDecoder {
  private static final long MICROS_PER_DAY = Moment.NANOS_PER_DAY / 1000;
  private static final HexFormat HEX = HexFormat.of();

  private final Leaf leaf;
  private final CalendarRebase calendar;

  private final Moment moment = new Moment();

  ValueDecoder(Leaf leaf, CalendarRebase calendar) {
    this.leaf = leaf;
    this.calendar = calendar;
  }

  /** Bytes that change are rewritten into {@code out}, which is emptied first. */
  void decode(Values values, ByteSink out) {
    switch (leaf.representation()) {
      case SIGNED -> calendar.correct(values, leaf.type());
      case UNSIGNED_32 -> {
        for (int i = 0; i < values.count; i++) {
          values.words[i] &= 0xFFFFFFFFL;
        }
      }
      case UNSIGNED_64 -> unsigned(values, out);
      case FLOAT_16 -> {
        for (int i = 0; i < values.count; i++) {
          values.words[i] =
              Float16.toFloatBits(LittleEndian.getInt(values.array, Values.start(values.words[i])));
        }
      }
      case BIG_DECIMAL -> {
        if (leaf.decodesToNumber()) {
          shortDecimals(values);
        } else {
          values.rewrite(out, ValueDecoder::decimal);
        }
      }
      case UUID_BYTES -> values.rewrite(out, ValueDecoder::uuid);
      case INT_96 -> values.rewrite(out, this::timestamp);
      case FLOAT, DOUBLE, TEXT, BYTES, OPAQUE -> {}
    }
  }

  /** Appends a value that has been decoded, with no header. */
  static void put(Leaf leaf, Values values, int index, ByteSink to) {
    long word = values.words[index];
    int floatBytes = leaf.representation().floatBytes();
    if (floatBytes > 0) {
      LittleEndian.write(word, floatBytes, to);
    } else if (leaf.decodesToNumber()) {
      Packed.putLong(word, to);
    } else {
      to.write(values.array, Values.start(word), Values.length(word));
    }
  }

  private static void unsigned(Values values, ByteSink out) {
    out.clear();
    for (int i = 0; i < values.count; i++) {
      int start = out.size();
      if (values.words[i] >= 0) {
        Packed.putLong(values.words[i], out);
      } else {
        LittleEndian.write(values.words[i], Long.BYTES, out);
        out.write(0);
      }
      values.words[i] = Values.reference(start, out.size() - start);
    }
    values.array = out.reserve(LittleEndian.SLACK);
  }

  private void shortDecimals(Values values) {
    long[] words = values.words;
    int spare = Long.SIZE - Byte.SIZE * leaf.width();
    for (int i = 0; i < values.count; i++) {
      words[i] = Words.getLong(values.array, Values.start(words[i])) >> spare;
    }
  }

  private static void decimal(Slice stored, ByteSink to) {
    if (stored.length() == 0) {
      throw UnreadableParquet.damaged("a decimal has no digits");
    }
    byte[] from = stored.array();
    int first = stored.start();
    while (first + 1 < stored.end() && from[first] == from[first + 1] >> 7) {
      first++;
    }
    for (int at = stored.end() - 1; at >= first; at--) {
      to.write(from[at]);
    }
  }

  private static void uuid(Slice stored, ByteSink to) {
    for (int i = 0; i < stored.length(); i++) {
      if (hasHyphenBefore(i)) {
        to.write('-');
      }
      to.write(HEX.toHighHexDigit(stored.array()[stored.start() + i]));
      to.write(HEX.toLowHexDigit(stored.array()[stored.start() + i]));
    }
  }

  /** Whether the text of a UUID has a hyphen before the digits of this byte. */
  static boolean hasHyphenBefore(int index) {
    return index >= 4 && index <= 10 && index % 2 == 0;
  }

  private void timestamp(Slice stored, ByteSink to) {
    long nanos = LittleEndian.getLong(stored.array(), stored.start());
    long day =
        LittleEndian.getInt(stored.array(), stored.start() + Long.BYTES)
            - Representation.JULIAN_EPOCH;
    if (day < Long.MIN_VALUE / MICROS_PER_DAY) {
      // Spark's count of microseconds overflows as it writes its last years, and again as it reads.
      long micros = day * MICROS_PER_DAY + nanos / 1000;
      moment.set(micros / MICROS_PER_DAY, micros % MICROS_PER_DAY * 1000);
    } else {
      moment.set(day, nanos);
    }
    calendar.correct(moment);
    if (!moment.put(leaf.type(), to)) {
      throw UnreadableParquet.damaged("a value has more decimals than its type, " + leaf.type());
    }
  }
}
