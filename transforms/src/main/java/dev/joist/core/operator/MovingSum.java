package dev.joist.core.operator;

import dev.joist.core.bytes.ByteSink;
import dev.joist.core.bytes.Slice;
import dev.joist.core.expression.ExactMath;
import dev.joist.core.row.ExactNumber;
import dev.joist.core.row.Packed;
import java.util.Arrays;

/**
 * An {@link ExactSum} over a frame. The sum is exact, so a term that leaves takes with it all that
 * it brought: also its decimals, and its being NaN.
 */
final class MovingSum implements MovingTotal {
  private final ExactSum total;
  private final ExactNumber sum = new ExactNumber();
  private final ExactNumber term = new ExactNumber();
  private final ExactNumber divisor = new ExactNumber();
  private final ExactNumber result = new ExactNumber();
  private final ByteSink scratch = new ByteSink();

  /** How many terms there are of each {@link NonFinite} kind; at 0, the finite ones. */
  private final long[] kinds = new long[1 << NonFinite.BITS];

  /** How many finite terms have each number of decimals. */
  private long[] scales = new long[ExactNumber.LONG_DIGITS];

  MovingSum(ExactSum total) {
    this.total = total;
  }

  @Override
  public void enter(Slice state) {
    change(state, 1);
  }

  @Override
  public void leave(Slice state) {
    change(state, -1);
    int scale = sum.scale();
    while (scale > 0 && scales[scale] == 0) {
      scale--;
    }
    sum.rescale(scale);
  }

  private void change(Slice state, int sign) {
    int kind = ExactSum.readTerm(state, term);
    kinds[kind] += sign;
    if (kind != 0) {
      return;
    }
    if (term.scale() >= scales.length) {
      scales = Arrays.copyOf(scales, 2 * term.scale());
    }
    scales[term.scale()] += sign;
    sum.rescale(Math.max(sum.scale(), term.scale()));
    term.rescale(sum.scale());
    if (isShort(sum) && isShort(term)) {
      sum.set(sum.unscaled() + sign * term.unscaled(), sum.scale());
    } else {
      sum.set(
          sum.toBigDecimal().add(sign < 0 ? term.toBigDecimal().negate() : term.toBigDecimal()));
    }
  }

  /** Whether two such numbers add up within a long. */
  private static boolean isShort(ExactNumber number) {
    return number.isSmall() && number.unscaled() < 1L << 62 && number.unscaled() > -(1L << 62);
  }

  @Override
  public void writeResult(ByteSink out) {
    int nonFinite = 0;
    for (int kind = 1; kind < kinds.length; kind++) {
      nonFinite |= kinds[kind] > 0 ? kind : 0;
    }
    if (nonFinite != 0) {
      ExactSum.writeDouble(NonFinite.sum(nonFinite), scratch, out);
    } else if (kinds[0] == 0) {
      Packed.writeNull(out);
    } else {
      if (total.result() == ExactSum.Result.MEAN) {
        ExactMath.divide(sum, divisor.set(kinds[0], 0), result);
      } else {
        result.set(sum);
      }
      ExactSum.writeNumber(result, total.type(), scratch, out);
    }
  }

  @Override
  public void close() {
    Arrays.fill(scales, 0, sum.scale() + 1, 0);
    Arrays.fill(kinds, 0);
    sum.set(0, 0);
  }
}
