package dev.joist.core.expression;

import dev.joist.core.row.ColumnType;
import dev.joist.core.row.ColumnType.Decimal;
import dev.joist.core.row.ColumnType.Plain;
import dev.joist.core.row.ColumnTypes;
import dev.joist.core.row.ExactNumber;
import java.math.RoundingMode;

/** The operators on numbers, and the types of their results. */
enum Arithmetic {
  ADD("+"),
  SUBTRACT("-"),
  MULTIPLY("*"),
  DIVIDE("/"),
  DIVIDE_WHOLE("//"),
  REMAINDER("%");

  /** The widest decimal that Spark, DuckDB and ORC hold. */
  static final int MAX_PRECISION = 38;

  /** The widest that Arrow holds. */
  private static final int ARROW_PRECISION = 76;

  final String sign;

  Arithmetic(String sign) {
    this.sign = sign;
  }

  Term of(Term left, Term right) {
    if ((this == ADD || this == SUBTRACT)
        && (left.kind() == Kind.MOMENT || right.kind() == Kind.MOMENT)) {
      return this == ADD ? DateMath.plus(left, right) : DateMath.minus(left, right);
    }
    Term a = Coercion.number(left);
    Term b = Coercion.number(right);
    return a.kind() == Kind.FLOATING || b.kind() == Kind.FLOATING
        ? floating(Coercion.real(a), Coercion.real(b))
        : exact(a, b);
  }

  static Term negate(Term term) {
    Term number = Coercion.number(term);
    if (number.kind() == Kind.FLOATING) {
      return number.map(number.type(), (in, out) -> out.setReal(-in.real));
    }
    Term negated =
        SUBTRACT.exact(Term.constant(new ColumnType.Int(Byte.SIZE, true), new Value()), number);
    return number.type() instanceof Decimal decimal && decimal.scale() >= 0
        ? negated.as(decimal)
        : negated;
  }

  private Term floating(Term left, Term right) {
    return Term.combine(
            Plain.DOUBLE,
            left,
            right,
            (a, b, out) -> {
              if (b.real == 0 && divides()) {
                throw Misfits.divisionByZero();
              }
              double result = apply(a.real, b.real);
              if (Double.isInfinite(result) && Double.isFinite(a.real) && Double.isFinite(b.real)) {
                throw Misfits.overflow(Plain.DOUBLE);
              }
              return out.setReal(result);
            })
        .with(ArithmeticLoops.floating(left, this, right))
        .fallible();
  }

  double apply(double a, double b) {
    return switch (this) {
      case ADD -> a + b;
      case SUBTRACT -> a - b;
      case MULTIPLY -> a * b;
      case DIVIDE -> a / b;
      case DIVIDE_WHOLE -> NumberFunctions.round(a / b, RoundingMode.DOWN);
      case REMAINDER -> a % b;
    };
  }

  boolean divides() {
    return this == DIVIDE || this == DIVIDE_WHOLE || this == REMAINDER;
  }

  private Term exact(Term left, Term right) {
    if (this == DIVIDE || left.type() == Plain.NUMBER || right.type() == Plain.NUMBER) {
      return exact(left, right, Plain.NUMBER).fallible();
    }
    Decimal needed =
        holdingAll(ColumnTypes.asDecimal(left.type()), ColumnTypes.asDecimal(right.type()));
    ColumnType type =
        fitsLong(left) && fitsLong(right) ? ColumnType.LONG : limited(needed, left, right);
    Value divisor = right.constant();
    boolean safe =
        needed.precision()
                <= (type instanceof ColumnType.Int ? ExactNumber.LONG_DIGITS : MAX_PRECISION)
            && (!divides() || (divisor != null && divisor.number.signum() != 0));
    return safe ? exact(left, right, type) : exact(left, right, type).fallible();
  }

  private static boolean fitsLong(Term term) {
    return term.type() instanceof ColumnType.Int && Casts.holdsAll(ColumnType.LONG, term.type());
  }

  /** No wider than other programs hold, unless an operand or the scale is so already. */
  private static ColumnType limited(Decimal needed, Term left, Term right) {
    int least =
        Math.max(
            needed.scale(),
            Math.max(
                ColumnTypes.asDecimal(left.type()).precision(),
                ColumnTypes.asDecimal(right.type()).precision()));
    int most =
        least <= MAX_PRECISION
            ? MAX_PRECISION
            : least <= ARROW_PRECISION ? ARROW_PRECISION : needed.precision();
    return most > ExactNumber.MAX_DIGITS
        ? Plain.NUMBER
        : new Decimal(Math.min(needed.precision(), most), needed.scale());
  }

  /** The decimal that holds every result. */
  private Decimal holdingAll(Decimal a, Decimal b) {
    int scale = Math.max(0, Math.max(a.scale(), b.scale()));
    int whole = Math.max(a.precision() - a.scale(), b.precision() - b.scale());
    return switch (this) {
      case MULTIPLY -> new Decimal(a.precision() + b.precision(), a.scale() + b.scale());
      case DIVIDE_WHOLE -> new Decimal(Math.max(1, a.precision() - a.scale() + b.scale()), 0);
      case REMAINDER -> new Decimal(whole + scale, scale);
      default -> new Decimal(whole + 1 + scale, scale);
    };
  }

  private Term exact(Term left, Term right, ColumnType type) {
    return Term.combine(
            type,
            left,
            right,
            (a, b, out) -> {
              switch (this) {
                case ADD -> ExactMath.add(a.number, b.number, out.number);
                case SUBTRACT -> ExactMath.subtract(a.number, b.number, out.number);
                case MULTIPLY -> ExactMath.multiply(a.number, b.number, out.number);
                case DIVIDE -> ExactMath.divide(a.number, b.number, out.number);
                case DIVIDE_WHOLE -> ExactMath.divideWhole(a.number, b.number, out.number);
                case REMAINDER -> ExactMath.remainder(a.number, b.number, out.number);
              }
              if (type != Plain.NUMBER && !out.number.fit(type)) {
                throw Misfits.overflow(type);
              }
              return out;
            })
        .with(ArithmeticLoops.exact(left, this, right, type));
  }
}
