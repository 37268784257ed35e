package dev.joist.core.expression;

import dev.joist.UsageException;
import dev.joist.core.bytes.ByteSink;
import dev.joist.core.expression.Term.Unary;
import dev.joist.core.key.NumberSyntax;
import dev.joist.core.row.ColumnType;
import dev.joist.core.row.ColumnType.Plain;
import dev.joist.core.row.ColumnTypes;
import dev.joist.core.row.Conversion;
import dev.joist.core.row.ExactNumber;
import dev.joist.core.row.IsoReader;
import dev.joist.core.row.Moment;
import dev.joist.core.row.NumberText;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;

/**
 * CAST. Unlike a {@link Conversion}, it rounds numbers and cuts times, since the user asked. A
 * function here gives null for a misfit.
 */
final class Casts {
  /** What becomes of a value that does not fit. */
  enum Misfit {
    FAILS,
    IS_NULL
  }

  private Casts() {}

  static Term cast(Term term, ColumnType to, Misfit misfit) {
    ColumnType from = term.type();
    if (from.equals(to)
        || (Kind.of(to) == Kind.TEXT && to != Plain.JSON && term.kind() == Kind.TEXT)) {
      return term.as(to);
    }
    Unary function = function(from, to);
    if (holdsAll(to, from)) {
      return term.map(to, function).with(ArithmeticLoops.widening(term, to));
    }
    return misfit == Misfit.IS_NULL ? term.map(to, function) : checked(term, to, function);
  }

  /** Whether a cast between the types never meets a misfit. */
  static boolean holdsAll(ColumnType to, ColumnType from) {
    return to == Plain.STRING
        || to == Plain.UNTYPED
        || (Kind.of(from) == Kind.MOMENT && Moment.isTemporal(to))
        || (to == Plain.DOUBLE
            && ColumnType.isFixedPoint(from)
            && ColumnTypes.asDecimal(from).precision() <= Arithmetic.MAX_PRECISION)
        || ColumnTypes.widen(from, to).equals(Optional.of(to));
  }

  /** Makes a misfit of a function a bad row. */
  static Term checked(Term term, ColumnType to, Unary function) {
    return term.map(
            to,
            (in, out) -> {
              Value result = function.apply(in, out);
              if (result == null) {
                throw Misfits.of(
                    Objects.requireNonNull(converting(term.type(), Plain.STRING).apply(in, out))
                        .bytes,
                    term.column(),
                    to);
              }
              return result;
            })
        .fallible();
  }

  private static Unary function(ColumnType from, ColumnType to) {
    Kind source = Kind.of(from);
    Kind target = Kind.of(to);
    if (target == Kind.EXACT
        && (source.isNumber() || source == Kind.TEXT || source == Kind.BOOLEAN)) {
      return toExact(from, to);
    }
    if (target == Kind.FLOATING
        && (source.isNumber() || source == Kind.TEXT || source == Kind.BOOLEAN)) {
      return toFloating(source, to);
    }
    if (target == Kind.BOOLEAN && source.isNumber()) {
      return (in, out) -> Value.of(source == Kind.EXACT ? in.number.signum() != 0 : in.real != 0);
    }
    if (Moment.isTemporal(to)
        && (source == Kind.TEXT || source == Kind.MOMENT || source == target)) {
      return toTemporal(source, to);
    }
    if (!Conversion.of(from, to).isPossible()) {
      throw new UsageException(from + " cannot be cast to " + to);
    }
    return converting(from, to);
  }

  /** The exact {@link Conversion}. */
  static Unary converting(ColumnType from, ColumnType to) {
    Conversion.Converter converter = Conversion.of(from, to).converter();
    Kind source = Kind.of(from);
    Kind target = Kind.of(to);
    ByteSink before = new ByteSink(0);
    ByteSink after = new ByteSink(0);
    return (in, out) -> {
      before.clear();
      after.clear();
      source.write(in, from, before);
      return converter.convert(before.slice(), after) ? target.read(after.slice(), to, out) : null;
    };
  }

  private static Unary toExact(ColumnType from, ColumnType to) {
    Kind source = Kind.of(from);
    if (source == Kind.TEXT && to == Plain.NUMBER) {
      return (in, out) -> out.number.parse(in.bytes) ? out : null;
    }
    int scale = to == Plain.NUMBER ? 0 : ColumnTypes.asDecimal(to).scale();
    return (in, out) -> {
      if (source == Kind.EXACT) {
        out.number.set(in.number);
      } else if (source == Kind.BOOLEAN) {
        out.setWhole(in == Value.TRUE ? 1 : 0);
      } else if (source == Kind.TEXT
          ? !out.number.parse(in.bytes)
          : !readFloating(in.real, from, to, out.number)) {
        return null;
      }
      if (to == Plain.NUMBER) {
        return out;
      }
      ExactMath.round(out.number, scale, RoundingMode.HALF_UP);
      return out.number.fit(to) ? out : null;
    };
  }

  private static boolean readFloating(
      double value, ColumnType from, ColumnType to, ExactNumber into) {
    if (!Double.isFinite(value)) {
      return false;
    }
    if (!(to instanceof ColumnType.Int)) {
      into.set(new BigDecimal(NumberText.shortest(value, from)));
    } else if (Math.abs(value) < 0x1p63) {
      into.set((long) Math.rint(value), 0);
    } else {
      into.set(new BigDecimal(value));
    }
    return true;
  }

  private static Unary toFloating(Kind source, ColumnType to) {
    return (in, out) -> {
      if (source == Kind.TEXT && !out.number.parse(in.bytes)) {
        OptionalDouble word = NumberSyntax.nonFinite(in.bytes);
        return word.isPresent() ? out.setReal(word.getAsDouble()) : null;
      }
      double value =
          switch (source) {
            case TEXT -> out.number.toDouble();
            case EXACT -> in.number.toDouble();
            case BOOLEAN -> in == Value.TRUE ? 1 : 0;
            default -> in.real;
          };
      out.setReal(to == Plain.FLOAT ? (float) value : value);
      return Double.isFinite(out.real) || (source == Kind.FLOATING && !Double.isFinite(value))
          ? out
          : null;
    };
  }

  private static Unary toTemporal(Kind source, ColumnType to) {
    IsoReader reader = new IsoReader();
    long unit = Moment.nanosPerUnit(to);
    boolean toClock = to instanceof ColumnType.Time;
    return (in, out) -> {
      boolean isClock =
          source == Kind.CLOCK
              || (source == Kind.TEXT && toClock && reader.readTime(in.bytes, out.moment));
      if (source == Kind.TEXT && !isClock && !reader.readDateTime(in.bytes, out.moment)) {
        return null;
      }
      Moment moment = source == Kind.TEXT ? out.moment : in.moment;
      out.moment.set(toClock && !isClock ? 0 : moment.day(), moment.nano() - moment.nano() % unit);
      return out;
    };
  }
}
