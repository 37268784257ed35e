package dev.joist.core.expression;

import dev.joist.core.bytes.ByteSink;
import dev.joist.core.bytes.Slice;
import dev.joist.core.row.ColumnType;
import dev.joist.core.row.ColumnType.Plain;
import dev.joist.core.row.Moment;
import dev.joist.core.row.Packed;
import java.util.Comparator;

/** The types that a {@link Value} holds, and orders, in the same way. */
enum Kind implements Comparator<Value> {
  BOOLEAN,
  EXACT,
  FLOATING,
  /** Dates and timestamps. */
  MOMENT,
  /** Times of day. */
  CLOCK,
  TEXT,
  BYTES,
  NESTED;

  static Kind of(ColumnType type) {
    if (type == Plain.NUMBER || ColumnType.isFixedPoint(type)) {
      return EXACT;
    }
    if (Moment.isTemporal(type)) {
      return type instanceof ColumnType.Time ? CLOCK : MOMENT;
    }
    if (ColumnType.isFloating(type)) {
      return FLOATING;
    }
    if (ColumnType.isText(type)) {
      return TEXT;
    }
    return type == Plain.BOOLEAN ? BOOLEAN : type == Plain.BYTES ? BYTES : NESTED;
  }

  boolean isNumber() {
    return this == EXACT || this == FLOATING;
  }

  /** Reads a value from the form that its type has in a row. */
  Value read(Slice form, ColumnType type, Value into) {
    switch (this) {
      case BOOLEAN -> {
        return Value.of(Packed.getLong(form) != 0);
      }
      case EXACT -> {
        if (type != Plain.NUMBER) {
          into.number.setPacked(
              form, type instanceof ColumnType.Decimal decimal ? decimal.scale() : 0);
        } else if (!into.number.parse(form)) {
          throw Misfits.of(form, "", type);
        }
      }
      case FLOATING -> into.setReal(Packed.getFloating(form, type));
      case MOMENT, CLOCK -> into.moment.setPacked(form, type);
      default -> {
        // A copy, since the row's next call outdates its view.
        into.build().write(form);
        into.built();
      }
    }
    return into;
  }

  /** Appends a value in the form that its type has in a row. */
  void write(Value value, ColumnType type, ByteSink out) {
    switch (this) {
      case BOOLEAN -> Packed.putLong(value == Value.TRUE ? 1 : 0, out);
      case EXACT -> {
        if (type == Plain.NUMBER) {
          value.number.writeText(out);
        } else {
          value.number.putUnscaled(out);
        }
      }
      case FLOATING -> Packed.putFloating(value.real, type, out);
      case MOMENT, CLOCK -> {
        if (!value.moment.put(type, out)) {
          throw new IllegalStateException("A value is finer than its type, " + type);
        }
      }
      default -> out.write(value.bytes);
    }
  }

  /** -0.0 equals 0.0, and NaN equals itself and is above all others. */
  static int compare(double a, double b) {
    return a == b ? 0 : Double.compare(a, b);
  }

  @Override
  public int compare(Value a, Value b) {
    return switch (this) {
      case BOOLEAN -> Boolean.compare(a == Value.TRUE, b == Value.TRUE);
      case EXACT -> a.number.compare(b.number);
      case FLOATING -> compare(a.real, b.real);
      case MOMENT, CLOCK -> a.moment.compare(b.moment);
      default -> a.bytes.compare(b.bytes);
    };
  }
}
