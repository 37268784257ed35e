package dev.joist.core.row;

import dev.joist.core.bytes.ByteSink;
import dev.joist.core.bytes.Slice;
import dev.joist.core.key.DateParser;
import dev.joist.core.key.JsonKey;
import dev.joist.core.key.KeyEncoding;
import dev.joist.core.key.KeyParser;
import dev.joist.core.key.ValueParser;
import dev.joist.core.row.ColumnType.Plain;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/**
 * The equality and the order of each type. A value has the key field that its text has under its
 * type's parser, and two values compare as their fields do.
 */
public final class ValueKeys {
  /** Appends the ascending field of a value. */
  @FunctionalInterface
  public interface Writer {
    void write(Slice value, ByteSink out);

    /** The same for a value that is an integer, as {@link ColumnType} describes it. */
    default void write(long value, ByteSink out) {
      ByteSink packed = new ByteSink(Long.BYTES);
      Packed.putLong(value, packed);
      write(packed.slice(), out);
    }
  }

  /** Integers, and decimals of one scale. */
  private record Numbers(int scale) implements Writer {
    @Override
    public void write(Slice unscaled, ByteSink out) {
      if (Packed.isLong(unscaled)) {
        write(Packed.getLong(unscaled), out);
      } else {
        KeyEncoding.decimal(new BigDecimal(Packed.getBig(unscaled), scale), out);
      }
    }

    @Override
    public void write(long digits, ByteSink out) {
      long toPairs = scale % 2 == 0 ? 1 : 10;
      if (scale == 0) {
        KeyEncoding.integer(digits, out);
      } else if (scale > 0
          && scale <= MAX_SHIFTED_SCALE
          && ExactNumber.productFits(digits, toPairs)) {
        // A key has digits in base 100 after a byte for the exponent, so only that byte moves the
        // point.
        int start = out.size();
        KeyEncoding.integer(digits * toPairs, out);
        out.array()[start] -= (byte) (Long.signum(digits) * ((scale + 1) / 2));
      } else {
        KeyEncoding.decimal(BigDecimal.valueOf(digits, scale), out);
      }
    }
  }

  /** Dates, times and timestamps, which count units of so many nanoseconds. */
  private record Moments(long unit) implements Writer {
    @Override
    public void write(Slice value, ByteSink out) {
      if (Packed.isLong(value)) {
        write(Packed.getLong(value), out);
      } else {
        KeyEncoding.time(Moment.dayOf(value, unit), Moment.nanoOf(value, unit), out);
      }
    }

    @Override
    public void write(long units, ByteSink out) {
      if (unit == Moment.NANOS_PER_DAY) {
        KeyEncoding.time(units, 0, out);
      } else {
        long perDay = Moment.NANOS_PER_DAY / unit;
        long day = Math.floorDiv(units, perDay);
        KeyEncoding.time(day, (units - day * perDay) * unit, out);
      }
    }
  }

  /** Up to this scale, the exponent of a key fits its first byte. */
  private static final int MAX_SHIFTED_SCALE = 38;

  private ValueKeys() {}

  /** The key type of a column for which none is given; null for lists, maps and structs. */
  public static @Nullable KeyParser parserOf(ColumnType type) {
    if (type instanceof Plain plain) {
      return switch (plain) {
        case UNTYPED, JSON -> ValueParser.UNTYPED;
        case STRING, BYTES, BOOLEAN -> ValueParser.TEXT;
        case NUMBER -> ValueParser.NUMBER;
        case FLOAT, DOUBLE -> ValueParser.DOUBLE;
        case DATE -> DateParser.iso();
      };
    }
    if (type instanceof ColumnType.Int) {
      return ValueParser.INT;
    }
    if (type instanceof ColumnType.Decimal) {
      return ValueParser.NUMBER;
    }
    if (type instanceof ColumnType.Timestamp) {
      return DateParser.iso();
    }
    return type instanceof ColumnType.Time ? ValueParser.TIME : null;
  }

  /** The key type under which just the equal values of any type have the same field. */
  public static KeyParser equalityOf(ColumnType type) {
    KeyParser own = parserOf(type);
    if (own == null || type == Plain.JSON) {
      return JsonKey.INSTANCE;
    }
    return own == ValueParser.UNTYPED ? ValueParser.TEXT : own;
  }

  /** Whether two values of a type, neither of them null, are equal. */
  public static boolean equal(ColumnType type, Slice one, Slice other) {
    if (one.compare(other) == 0) {
      return true;
    }
    boolean hasSeveralForms =
        ColumnType.isFloating(type)
            || ColumnType.isNested(type)
            || type == Plain.NUMBER
            || type == Plain.JSON;
    if (!hasSeveralForms) {
      return false;
    }
    ByteSink first = new ByteSink();
    ByteSink second = new ByteSink();
    return writeForEquality(type, one, first)
        && writeForEquality(type, other, second)
        && first.slice().compare(second.slice()) == 0;
  }

  /** Appends a value's field under {@link #equalityOf}, or returns false if it has none. */
  public static boolean writeForEquality(ColumnType type, Slice value, ByteSink out) {
    KeyParser parser = equalityOf(type);
    Writer direct = shortcut(type, parser);
    if (direct != null) {
      direct.write(value, out);
      return true;
    }
    ByteSink text = new ByteSink();
    ValueText.write(type, value, text);
    return parser.parse(text.slice(), out);
  }

  /** A way to these bytes that skips the value's text, if there is one. */
  public static @Nullable Writer shortcut(ColumnType type, KeyParser parser) {
    if (type instanceof ColumnType.Int
        && (parser == ValueParser.INT || parser == ValueParser.NUMBER)) {
      return new Numbers(0);
    }
    if (type instanceof ColumnType.Decimal decimal && parser == ValueParser.NUMBER) {
      return new Numbers(decimal.scale());
    }
    if (type == Plain.DOUBLE && parser == ValueParser.DOUBLE) {
      return (value, out) -> KeyEncoding.float64(Packed.getDouble(value), out);
    }
    if (type == Plain.DATE && parser.word().equals("date")) {
      return new Moments(Moment.NANOS_PER_DAY);
    }
    if ((type instanceof ColumnType.Timestamp && parser.word().equals("date"))
        || (type instanceof ColumnType.Time && parser == ValueParser.TIME)) {
      return new Moments(Moment.nanosPerUnit(type));
    }
    return null;
  }
}
