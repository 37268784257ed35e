package dev.joist.core.key;

import dev.joist.UsageException;
import dev.joist.core.bytes.Slice;
import java.io.Serializable;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.time.Duration;

/** How far apart two encoded values of one kind may be. The limit itself is near enough. */
public sealed interface Tolerance extends Serializable {
  /** Measures pairs of values. It is for one thread. */
  @FunctionalInterface
  interface Gauge {
    /** For which all values are near enough. */
    Gauge UNLIMITED = (one, other) -> -1;

    /**
     * The sign of the distance less the limit, for the fields at the start of two slices, neither
     * of which is missing.
     */
    int excess(Slice one, Slice other);

    default boolean isWithin(Slice one, Slice other) {
      return excess(one, other) <= 0;
    }
  }

  /**
   * A gauge for fields that are written in one direction.
   *
   * @param inversion what their bytes were exclusive-ored with: 0, or 0xFF if they descend
   */
  Gauge gauge(int inversion);

  private static KeyReader read(KeyReader reader, Slice field, int inversion) {
    return inversion == 0 ? reader.reset(field) : reader.reset(field).descending();
  }

  private static void checkSign(int sign, Object limit) {
    if (sign < 0) {
      throw new UsageException("a tolerance of " + limit + " was asked for; give 0 or more");
    }
  }

  /** For dates and times. */
  record OfTime(Duration limit) implements Tolerance {
    private static final long DAY_SECONDS = Duration.ofDays(1).toSeconds();

    public OfTime {
      checkSign(limit.compareTo(Duration.ZERO), limit);
    }

    @Override
    public Gauge gauge(int inversion) {
      KeyReader first = new KeyReader();
      KeyReader second = new KeyReader();
      Slice numbers = new Slice();
      return (one, other) -> {
        read(first, numbers.set(one.array(), one.start() + 1, one.length() - 1), inversion);
        read(second, numbers.set(other.array(), other.start() + 1, other.length() - 1), inversion);
        long days = first.readLong() - second.readLong();
        long nanos = first.readLong() - second.readLong();
        return Duration.ofSeconds(days * DAY_SECONDS, nanos).abs().compareTo(limit);
      };
    }
  }

  /** For exact numbers. */
  record OfNumber(BigDecimal limit) implements Tolerance {

    public OfNumber {
      checkSign(limit.signum(), limit);
    }

    @Override
    public Gauge gauge(int inversion) {
      KeyReader first = new KeyReader();
      KeyReader second = new KeyReader();
      long whole = limit.min(BigDecimal.valueOf(Long.MAX_VALUE)).longValue();
      int atWhole = BigDecimal.valueOf(whole).compareTo(limit);
      return (one, other) -> {
        read(first, one, inversion);
        read(second, other, inversion);
        if (KeyReader.isNatural(one, inversion) && KeyReader.isNatural(other, inversion)) {
          long distance = Math.abs(first.readLong() - second.readLong());
          return distance == whole ? atWhole : Long.compare(distance, whole);
        }
        return excess(first.readDecimal(), second.readDecimal());
      };
    }

    /** Rounding to the limit's digits spares the time that an exact 1e999999999 - 1 would take. */
    private int excess(BigDecimal one, BigDecimal other) {
      int atMost =
          one.subtract(other, new MathContext(limit.precision(), RoundingMode.UP))
              .abs()
              .compareTo(limit);
      return atMost != 0
          ? atMost
          : one.subtract(other, new MathContext(limit.precision(), RoundingMode.DOWN))
              .abs()
              .compareTo(limit);
    }
  }

  /** For doubles. An infinity or NaN is at no distance from itself. */
  record OfDouble(double limit) implements Tolerance {
    public OfDouble {
      checkSign(limit >= 0 ? 1 : -1, limit);
    }

    @Override
    public Gauge gauge(int inversion) {
      KeyReader reader = new KeyReader();
      return (one, other) -> {
        double first = read(reader, one, inversion).readDouble();
        double second = read(reader, other, inversion).readDouble();
        double distance = Double.compare(first, second) == 0 ? 0 : Math.abs(first - second);
        return distance == limit ? 0 : distance < limit ? -1 : 1;
      };
    }
  }
}
