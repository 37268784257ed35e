package dev.joist.core.expression;

import dev.joist.BadDataException;
import dev.joist.UsageException;
import dev.joist.core.row.ColumnType;
import dev.joist.core.row.ColumnType.Plain;
import java.math.RoundingMode;
import java.util.List;
import java.util.function.DoubleUnaryOperator;

/** Rounding, and the functions of real numbers. */
final class NumberFunctions {
  private static final int MAX_DECIMALS = 300;

  private NumberFunctions() {}

  static Term abs(Term term) {
    return Coercion.number(term)
        .once(
            number -> {
              if (number.kind() == Kind.FLOATING) {
                return number.map(number.type(), (in, out) -> out.setReal(Math.abs(in.real)));
              }
              Term negated = Arithmetic.negate(number);
              return Term.combine(
                  negated.type(), number, negated, (a, b, out) -> a.number.signum() < 0 ? b : a);
            });
  }

  static Term sign(Term term) {
    Term number = Coercion.number(term);
    boolean exact = number.kind() == Kind.EXACT;
    return number.map(
        ColumnType.INT,
        (in, out) -> out.setWhole(exact ? in.number.signum() : (long) Math.signum(in.real)));
  }

  /** Rounds the first argument, to as many decimals as the second says if there is one. */
  static Term round(List<Term> arguments, RoundingMode mode) {
    Term number = Coercion.number(arguments.get(0));
    int decimals = arguments.size() > 1 ? decimals(arguments.get(1)) : 0;
    if (number.kind() == Kind.FLOATING) {
      double power = Math.pow(10, Math.abs(decimals));
      return number.map(
          Plain.DOUBLE,
          (in, out) -> {
            double rounded =
                decimals < 0
                    ? round(in.real / power, mode) * power
                    : round(in.real * power, mode) / power;
            return out.setReal(Double.isFinite(rounded) ? rounded : in.real);
          });
    }
    ColumnType type = roundedType(number.type(), decimals);
    Term rounded =
        number.map(
            type,
            (in, out) -> {
              ExactMath.round(out.number.set(in.number), decimals, mode);
              if (type != Plain.NUMBER && !out.number.fit(type)) {
                throw Misfits.overflow(type);
              }
              return out;
            });
    return decimals < 0 ? rounded.fallible() : rounded;
  }

  private static ColumnType roundedType(ColumnType type, int decimals) {
    if (type instanceof ColumnType.Decimal decimal && decimals < decimal.scale()) {
      return new ColumnType.Decimal(decimal.precision(), Math.max(0, decimals));
    }
    return decimals < 0 && type instanceof ColumnType.Int && Casts.holdsAll(ColumnType.LONG, type)
        ? ColumnType.LONG
        : type;
  }

  private static int decimals(Term term) {
    Value value = Coercion.whole(term).constant();
    if (value == null
        || value.number.unscaled() > MAX_DECIMALS
        || value.number.unscaled() < -MAX_DECIMALS) {
      throw new UsageException(
          "the number of decimals must be a constant from -"
              + MAX_DECIMALS
              + " to "
              + MAX_DECIMALS);
    }
    return (int) value.number.unscaled();
  }

  static double round(double value, RoundingMode mode) {
    double size = Math.abs(value);
    return switch (mode) {
      case FLOOR -> Math.floor(value);
      case CEILING -> Math.ceil(value);
      default ->
          Math.copySign(
              Math.floor(size)
                  + (mode == RoundingMode.HALF_UP && size - Math.floor(size) >= 0.5 ? 1 : 0),
              value);
    };
  }

  static Term real(String name, Term term, DoubleUnaryOperator function) {
    return Coercion.real(term)
        .map(
            Plain.DOUBLE,
            (in, out) -> {
              if (!Double.isFinite(out.setReal(function.applyAsDouble(in.real)).real)
                  && Double.isFinite(in.real)) {
                throw noResult(name + "(" + in.real + ")");
              }
              return out;
            })
        .fallible();
  }

  static Term power(Term base, Term exponent) {
    return Term.combine(
            Plain.DOUBLE,
            Coercion.real(base),
            Coercion.real(exponent),
            (a, b, out) -> {
              if (!Double.isFinite(out.setReal(StrictMath.pow(a.real, b.real)).real)
                  && Double.isFinite(a.real)
                  && Double.isFinite(b.real)) {
                throw noResult("power(" + a.real + ", " + b.real + ")");
              }
              return out;
            })
        .fallible();
  }

  private static BadDataException noResult(String call) {
    return new BadDataException(call + " has no result that a double can hold");
  }
}
