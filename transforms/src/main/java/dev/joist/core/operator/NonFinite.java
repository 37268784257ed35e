package dev.joist.core.operator;

/**
 * Which terms that no exact number holds a sum has met, as two bits that merge by OR. NaN has both,
 * as the sum of the two infinities is NaN.
 */
final class NonFinite {
  static final int BITS = 2;

  private static final int POSITIVE = 1;
  private static final int NEGATIVE = 2;

  private NonFinite() {}

  static int of(double term) {
    return Double.isNaN(term) ? POSITIVE | NEGATIVE : term > 0 ? POSITIVE : NEGATIVE;
  }

  /** The sum of such terms, whatever finite ones are added. */
  static double sum(int met) {
    return switch (met) {
      case POSITIVE -> Double.POSITIVE_INFINITY;
      case NEGATIVE -> Double.NEGATIVE_INFINITY;
      default -> Double.NaN;
    };
  }
}
