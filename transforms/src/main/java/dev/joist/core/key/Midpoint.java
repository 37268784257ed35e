package dev.joist.core.key;

import dev.joist.core.bytes.Slice;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.time.Duration;

/** Tells which of two encoded numbers or times a third is nearer to. It is for one thread. */
public final class Midpoint {
  private static final long DAY_SECONDS = Duration.ofDays(1).toSeconds();

  private final KeyReader reader = new KeyReader();
  private final Slice numbers = new Slice();

  /**
   * Whether {@code value} is nearer to {@code above} than to {@code below}. Each slice starts with
   * an ascending field, and {@code below <= value < above}.
   */
  public boolean isPassed(Slice below, Slice value, Slice above) {
    int header = value.array()[value.start()] & 0xFF;
    if (header == KeyEncoding.TIME) {
      Duration here = time(value);
      return time(above).minus(here).compareTo(here.minus(time(below))) < 0;
    }
    if (header == KeyEncoding.DOUBLE) {
      double here = reader.reset(value).readDouble();
      return reader.reset(above).readDouble() - here < here - reader.reset(below).readDouble();
    }
    if (KeyReader.isNatural(below, 0)
        && KeyReader.isNatural(value, 0)
        && KeyReader.isNatural(above, 0)) {
      return reader.reset(below).readLong() + reader.reset(above).readLong()
          < 2 * reader.reset(value).readLong();
    }
    BigDecimal twice = reader.reset(value).readDecimal().multiply(BigDecimal.valueOf(2));
    // Rounding down keeps the answer, and spares the time that 1e999999999 + 1 would take.
    MathContext digits = new MathContext(twice.precision(), RoundingMode.FLOOR);
    return reader
            .reset(below)
            .readDecimal()
            .add(reader.reset(above).readDecimal(), digits)
            .compareTo(twice)
        < 0;
  }

  /** The time since 1970. */
  private Duration time(Slice field) {
    reader.reset(numbers.set(field.array(), field.start() + 1, field.length() - 1));
    return Duration.ofSeconds(reader.readLong() * DAY_SECONDS, reader.readLong());
  }
}
