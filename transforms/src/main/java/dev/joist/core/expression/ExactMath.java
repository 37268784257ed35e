package dev.joist.core.expression;

import dev.joist.core.row.ColumnType.Plain;
import dev.joist.core.row.ExactNumber;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;

/** Decimal arithmetic: in longs while the digits fit, and otherwise in {@link BigDecimal}s. */
public final class ExactMath {
  /**
   * A quotient that does not end has so many digits, and at least {@link #LEAST_DECIMALS} decimals.
   */
  private static final int QUOTIENT_DIGITS = 17;

  private static final int LEAST_DECIMALS = 6;

  private ExactMath() {}

  static void add(ExactNumber a, ExactNumber b, ExactNumber out) {
    sum(a, b, 1, out);
  }

  static void subtract(ExactNumber a, ExactNumber b, ExactNumber out) {
    sum(a, b, -1, out);
  }

  private static void sum(ExactNumber a, ExactNumber b, int sign, ExactNumber out) {
    int scale = Math.max(a.scale(), b.scale());
    if (isShortAt(a, scale) && isShortAt(b, scale)) {
      out.set(digitsAt(a, scale) + sign * digitsAt(b, scale), scale);
    } else {
      setWithinLimit(
          a.toBigDecimal().add(sign < 0 ? b.toBigDecimal().negate() : b.toBigDecimal()), out);
    }
  }

  static void multiply(ExactNumber a, ExactNumber b, ExactNumber out) {
    int scale = a.scale() + b.scale();
    if (a.isSmall()
        && b.isSmall()
        && ExactNumber.productFits(a.unscaled(), b.unscaled())
        && scale <= ExactNumber.MAX_DIGITS) {
      out.set(a.unscaled() * b.unscaled(), scale);
    } else {
      setWithinLimit(a.toBigDecimal().multiply(b.toBigDecimal()), out);
    }
  }

  /** The remainder, which has the sign of {@code a}. */
  static void remainder(ExactNumber a, ExactNumber b, ExactNumber out) {
    int scale = divisionScale(a, b);
    if (isShortAt(a, scale) && isShortAt(b, scale)) {
      out.set(digitsAt(a, scale) % digitsAt(b, scale), scale);
    } else {
      out.set(a.toBigDecimal().remainder(b.toBigDecimal()).setScale(scale));
    }
  }

  /** The quotient, cut towards zero. */
  static void divideWhole(ExactNumber a, ExactNumber b, ExactNumber out) {
    int scale = divisionScale(a, b);
    if (isShortAt(a, scale) && isShortAt(b, scale)) {
      out.set(digitsAt(a, scale) / digitsAt(b, scale), 0);
    } else {
      setWithinLimit(a.toBigDecimal().divide(b.toBigDecimal(), 0, RoundingMode.DOWN), out);
    }
  }

  /** The quotient in the fewest decimals if it ends, and otherwise rounded. */
  public static void divide(ExactNumber a, ExactNumber b, ExactNumber out) {
    int scale = divisionScale(a, b);
    if (isShortAt(a, scale)
        && isShortAt(b, scale)
        && divideLongs(digitsAt(a, scale), digitsAt(b, scale), out)) {
      return;
    }
    BigDecimal x = a.toBigDecimal();
    BigDecimal y = b.toBigDecimal();
    // If the quotient ends, each decimal uses up a factor 2 or 5 of the divisor.
    BigDecimal quotient =
        x.divide(
            y,
            Math.max(0, x.scale() - y.scale()) + y.unscaledValue().bitLength(),
            RoundingMode.DOWN);
    if (quotient.multiply(y).compareTo(x) == 0) {
      setWithinLimit(quotient.stripTrailingZeros(), out);
      return;
    }
    int leading = x.divide(y, new MathContext(QUOTIENT_DIGITS, RoundingMode.DOWN)).scale();
    setWithinLimit(x.divide(y, Math.max(leading, LEAST_DECIMALS), RoundingMode.HALF_UP), out);
  }

  /**
   * Long division, up to eight digits at a time. False if the result needs more digits than it has.
   */
  private static boolean divideLongs(long a, long b, ExactNumber out) {
    long divisor = Math.abs(b);
    if (divisor > Long.MAX_VALUE / 10) {
      return false;
    }
    long quotient = Math.abs(a) / divisor;
    long rest = Math.abs(a) % divisor;
    int scale = 0;
    for (int step = divisor < ExactNumber.tenTo(10) ? 8 : 1; step > 0 && rest != 0; step /= 2) {
      long power = ExactNumber.tenTo(step);
      for (; rest != 0 && quotient < ExactNumber.tenTo(QUOTIENT_DIGITS - step); scale += step) {
        quotient = power * quotient + power * rest / divisor;
        rest = power * rest % divisor;
      }
    }
    for (; rest == 0 && scale > 0 && quotient % 10 == 0; scale--) {
      quotient /= 10;
    }
    if (rest != 0) {
      long otherFactors = divisor >> Long.numberOfTrailingZeros(divisor);
      while (otherFactors % 5 == 0) {
        otherFactors /= 5;
      }
      if (rest % otherFactors == 0 || scale < LEAST_DECIMALS) {
        return false;
      }
    }
    long rounded = 2 * rest >= divisor ? quotient + 1 : quotient;
    out.set((a < 0) == (b < 0) ? rounded : -rounded, scale);
    return true;
  }

  private static int divisionScale(ExactNumber a, ExactNumber b) {
    if (b.signum() == 0) {
      throw Misfits.divisionByZero();
    }
    return Math.max(a.scale(), b.scale());
  }

  /**
   * Rounds to at most so many decimals, or to tens and hundreds if they are negative. The mode is
   * HALF_UP, DOWN, FLOOR or CEILING.
   */
  static void round(ExactNumber number, int decimals, RoundingMode mode) {
    int dropped = number.scale() - decimals;
    if (dropped <= 0) {
      return;
    }
    if (!isShortAt(number, number.scale()) || dropped > ExactNumber.LONG_DIGITS) {
      number.set(number.toBigDecimal().setScale(decimals, mode));
      return;
    }
    long power = ExactNumber.tenTo(dropped);
    long rest = number.unscaled() % power;
    boolean away =
        switch (mode) {
          case HALF_UP -> 2 * Math.abs(rest) >= power;
          case FLOOR -> rest < 0;
          case CEILING -> rest > 0;
          default -> false;
        };
    long rounded = number.unscaled() / power + (away ? Long.signum(rest) : 0);
    number.set(rounded * ExactNumber.tenTo(Math.max(0, -decimals)), Math.max(0, decimals));
  }

  /** Whether, with so many decimals, the number has up to 18 digits. Two such can be added. */
  private static boolean isShortAt(ExactNumber number, int scale) {
    int room = ExactNumber.LONG_DIGITS - (scale - number.scale());
    return number.isSmall()
        && room >= 0
        && number.unscaled() < ExactNumber.tenTo(room)
        && number.unscaled() > -ExactNumber.tenTo(room);
  }

  private static long digitsAt(ExactNumber number, int scale) {
    return number.unscaled() * ExactNumber.tenTo(scale - number.scale());
  }

  private static void setWithinLimit(BigDecimal value, ExactNumber out) {
    if (ExactNumber.isTooLong(value)) {
      throw Misfits.overflow(Plain.NUMBER);
    }
    out.set(value);
  }
}
