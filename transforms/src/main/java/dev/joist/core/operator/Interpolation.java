package dev.joist.core.operator;

import dev.joist.BadDataException;
import dev.joist.core.bytes.ByteSink;
import dev.joist.core.bytes.Slice;
import dev.joist.core.key.KeyReader;
import dev.joist.core.key.ValueParser;
import dev.joist.core.row.ColumnType;
import dev.joist.core.row.ExactNumber;
import dev.joist.core.row.NumberText;
import dev.joist.core.row.Packed;
import java.math.BigDecimal;

/**
 * The walk of a {@link OrderedAggregate.Quantile}: the weighted sum of at most two values, exactly.
 */
final class Interpolation implements OrderedAggregate.Walk {
  private final BigDecimal fraction;
  private final ColumnType type;
  private final KeyReader key = new KeyReader();
  private final ByteSink scratch = new ByteSink();
  private long passed;

  /** The number of the lower value, from 0, and the weight of the one after it. */
  private long lower;

  private BigDecimal upperWeight = BigDecimal.ZERO;
  private BigDecimal sum = BigDecimal.ZERO;

  /** The {@link NonFinite} among the two. */
  private int nonFinite;

  Interpolation(BigDecimal fraction, ColumnType type) {
    this.fraction = fraction;
    this.type = type;
  }

  @Override
  public void take(Slice value, long times, long count) {
    if (passed == 0) {
      BigDecimal place = fraction.multiply(BigDecimal.valueOf(count - 1));
      lower = place.longValue();
      upperWeight = place.subtract(BigDecimal.valueOf(lower));
    }
    long end = passed + times;
    if (passed <= lower && lower < end) {
      add(value, BigDecimal.ONE.subtract(upperWeight));
    }
    if (passed <= lower + 1 && lower + 1 < end && upperWeight.signum() > 0) {
      add(value, upperWeight);
    }
    passed = end;
  }

  private void add(Slice value, BigDecimal weight) {
    String text;
    if (key.reset(value).atDouble()) {
      double real = key.readDouble();
      if (!Double.isFinite(real)) {
        nonFinite |= NonFinite.of(real);
        return;
      }
      text = NumberText.shortest(real, ColumnType.Plain.DOUBLE);
    } else {
      text = key.readText(ValueParser.NUMBER);
    }
    BigDecimal number = new BigDecimal(text);
    if (Math.abs(number.scale()) > ExactSum.MAX_DIGITS) {
      throw new BadDataException(
          "a quantile lies at %s, and is limited to numbers of %,d digits"
              .formatted(Slice.of(text).quoted(), ExactSum.MAX_DIGITS));
    }
    sum = sum.add(number.multiply(weight));
  }

  @Override
  public void finish(ByteSink out) {
    if (passed == 0) {
      Packed.writeNull(out);
    } else if (nonFinite != 0) {
      ExactSum.writeDouble(NonFinite.sum(nonFinite), scratch, out);
    } else {
      ExactSum.writeNumber(new ExactNumber().set(sum.stripTrailingZeros()), type, scratch, out);
    }
    passed = 0;
    nonFinite = 0;
    sum = BigDecimal.ZERO;
  }
}
