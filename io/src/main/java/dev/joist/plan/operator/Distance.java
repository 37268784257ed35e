package dev.joist.plan.operator;

import static java.util.Objects.requireNonNull;

import dev.joist.UsageException;
import dev.joist.core.key.DateParser;
import dev.joist.core.key.KeyParser;
import dev.joist.core.key.Tolerance;
import dev.joist.core.key.ValueParser;
import dev.joist.core.row.ColumnType;
import dev.joist.core.row.Moment;
import dev.joist.core.row.ValueKeys;
import dev.joist.schema.Column;
import dev.joist.schema.FormattedNumber;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * How far apart two values may be: a plain number, or a time such as {@code 500ms}, {@code 5s},
 * {@code 30m}, {@code 2h} or {@code 7d}.
 */
public record Distance(Tolerance tolerance) {
  private static final Pattern FORM =
      Pattern.compile("(?i)'?([0-9]{1,18}(?:\\.[0-9]{1,18})?)\\s*(ns|us|ms|s|m|h|d)?'?");
  private static final Map<String, Duration> UNITS =
      Map.of(
          "ns",
          Duration.ofNanos(1),
          "us",
          Duration.ofNanos(1000),
          "ms",
          Duration.ofMillis(1),
          "s",
          Duration.ofSeconds(1),
          "m",
          Duration.ofMinutes(1),
          "h",
          Duration.ofHours(1),
          "d",
          Duration.ofDays(1));

  /** Parses a distance. An error message calls it {@code what}. */
  public static Distance parse(String what, String text) {
    Matcher form = FORM.matcher(text.strip());
    if (!form.matches()) {
      throw new UsageException(
          "%s: '%s' is neither a number nor a time such as 500ms, 5s, 30m, 2h or 7d"
              .formatted(what, text));
    }
    BigDecimal amount = new BigDecimal(form.group(1));
    if (form.group(2) == null) {
      return new Distance(new Tolerance.OfNumber(amount));
    }
    return of(
        what, text, amount, requireNonNull(UNITS.get(form.group(2).toLowerCase(Locale.ROOT))));
  }

  /** So many of a unit of time, which the user wrote as {@code text}. */
  public static Distance of(String what, String text, BigDecimal amount, Duration unit) {
    BigDecimal nanos = amount.multiply(BigDecimal.valueOf(unit.toNanos()));
    if (nanos.compareTo(BigDecimal.valueOf(Long.MAX_VALUE)) > 0) {
      throw new UsageException("%s: '%s' is longer than 292 years".formatted(what, text));
    }
    return new Distance(new Tolerance.OfTime(Duration.ofNanos(nanos.longValue())));
  }

  private boolean isTime() {
    return tolerance instanceof Tolerance.OfTime;
  }

  /** The key type that a column must be read with, for its values to be this far apart. */
  private KeyParser parserFor(Column column) {
    ColumnType type = column.type();
    if (!ColumnType.isText(type) && Moment.isTemporal(type) != isTime()) {
      throw new UsageException(
          "column '%s' is of the type %s, so its distance must be %s"
              .formatted(column.name(), type, isTime() ? "a plain number" : "a time, such as 30m"));
    }
    if (!isTime()) {
      return ValueParser.NUMBER;
    }
    return type instanceof ColumnType.Time
        ? requireNonNull(ValueKeys.parserOf(type))
        : DateParser.iso();
  }

  private static boolean readsTimes(KeyParser type) {
    return type instanceof DateParser || type.word().equals("time");
  }

  private static boolean readsNumbers(KeyParser type) {
    return type == ValueParser.NUMBER || type == ValueParser.INT || type instanceof FormattedNumber;
  }

  /** Whether the values of a type are any distance apart. */
  public static boolean isBetweenValuesOf(KeyParser type) {
    return type == ValueParser.UNTYPED
        || ValueParser.isDouble(type)
        || readsTimes(type)
        || readsNumbers(type);
  }

  /** The type to compare by, given the one that would be used with no distance. */
  public KeyParser measuring(KeyParser type, Column column) {
    if (type == ValueParser.UNTYPED || ValueParser.isDouble(type)) {
      return parserFor(column);
    }
    if (isTime() ? !readsTimes(type) : !readsNumbers(type)) {
      throw new UsageException(
          "values of the type %s cannot be %s apart"
              .formatted(type.word(), isTime() ? "a time" : "a number"));
    }
    return type;
  }
}
