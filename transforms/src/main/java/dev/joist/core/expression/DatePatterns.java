package dev.joist.core.expression;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joist.BadDataException;
import dev.joist.UsageException;
import dev.joist.core.bytes.Slice;
import dev.joist.core.key.DateParser;
import dev.joist.core.row.ColumnType;
import dev.joist.core.row.ColumnType.Plain;
import dev.joist.core.row.Moment;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.format.SignStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.util.Locale;

/** strftime and strptime, whose patterns are translated for the JDK's formatter. */
final class DatePatterns {
  private static final String NUMERIC = "YymdjHIMSf";

  private enum Use {
    WRITING,
    READING
  }

  /** A pattern's formatter, and the letters that follow its percent signs. */
  private record Translated(DateTimeFormatterBuilder builder, String letters) {
    boolean has(String anyOf) {
      return anyOf.chars().anyMatch(letter -> letters.indexOf(letter) >= 0);
    }

    DateTimeFormatter formatter() {
      return builder.toFormatter(Locale.ENGLISH).withResolverStyle(ResolverStyle.STRICT);
    }
  }

  private DatePatterns() {}

  static Term format(Term term, Term pattern) {
    DateTimeFormatter formatter =
        translate(Coercion.constantText(pattern, "the pattern"), Use.WRITING).formatter();
    return Coercion.moment(term)
        .map(
            Plain.STRING,
            (in, out) -> {
              try {
                LocalDateTime time =
                    LocalDate.ofEpochDay(in.moment.day())
                        .atTime(LocalTime.ofNanoOfDay(in.moment.nano()));
                out.build().write(formatter.format(time.atOffset(ZoneOffset.UTC)).getBytes(UTF_8));
                return out.built();
              } catch (DateTimeException e) {
                throw new BadDataException("the date is too far off for strftime", e);
              }
            })
        .fallible();
  }

  static Term parse(Term term, Term patternTerm, Casts.Misfit misfit) {
    String pattern = Coercion.constantText(patternTerm, "the pattern");
    Translated translated = translate(pattern, Use.READING);
    DateTimeFormatter formatter = withDefaults(translated);
    boolean zoned = translated.has("z");
    boolean shortYear = translated.has("y");
    Term text =
        term.type() instanceof ColumnType.Int
            ? Casts.cast(term, Plain.STRING, misfit)
            : Coercion.text(term);
    return text.map(
            zoned ? DateMath.INSTANT : DateMath.TIMESTAMP,
            (in, out) -> {
              try {
                TemporalAccessor parsed = formatter.parse(in.bytes.toString().strip());
                LocalDateTime time = LocalDateTime.from(parsed);
                if (shortYear && time.getYear() >= DateParser.FIRST_DOUBTFUL_YEAR) {
                  throw new BadDataException(
                      in.bytes.quoted()
                          + " could be of either century; put the century into the text, and read it with %Y");
                }
                long offset =
                    zoned ? parsed.get(ChronoField.OFFSET_SECONDS) * Moment.NANOS_PER_SECOND : 0;
                out.moment.set(
                    time.toLocalDate().toEpochDay(), time.toLocalTime().toNanoOfDay() - offset);
                return out;
              } catch (DateTimeException e) {
                if (misfit == Casts.Misfit.IS_NULL) {
                  return null;
                }
                throw new BadDataException(
                    in.bytes.quoted()
                        + " is not a date of the pattern "
                        + Slice.of(pattern).quoted()
                        + Misfits.nullAdvice(in.bytes),
                    e);
              }
            })
        .fallible();
  }

  private static DateTimeFormatter withDefaults(Translated pattern) {
    if (!pattern.has("Yy") || pattern.has("I") != pattern.has("p")) {
      throw new UsageException("a pattern for reading needs a year, and %I and %p need each other");
    }
    if (!pattern.has("j")) {
      pattern
          .builder()
          .parseDefaulting(ChronoField.MONTH_OF_YEAR, 1)
          .parseDefaulting(ChronoField.DAY_OF_MONTH, 1);
    }
    if (!pattern.has("I")) {
      pattern.builder().parseDefaulting(ChronoField.HOUR_OF_DAY, 0);
    }
    return pattern.formatter();
  }

  private static Translated translate(String pattern, Use use) {
    DateTimeFormatterBuilder builder = new DateTimeFormatterBuilder().parseCaseInsensitive();
    StringBuilder letters = new StringBuilder();
    for (int at = 0; at < pattern.length(); at++) {
      if (pattern.charAt(at) != '%') {
        builder.appendLiteral(pattern.charAt(at));
        continue;
      }
      // Numbers that touch can only be told apart by their widths.
      boolean touches = isNumberAt(pattern, at - 2) || isNumberAt(pattern, at + 2);
      boolean unpadded = pattern.startsWith("-", at + 1);
      at += unpadded ? 2 : 1;
      char letter = at < pattern.length() ? pattern.charAt(at) : ' ';
      append(
          letter,
          unpadded || (use == Use.READING && !touches) ? 1 : Integer.MAX_VALUE,
          use,
          builder);
      letters.append(letter);
    }
    return new Translated(builder, letters.toString());
  }

  private static boolean isNumberAt(String pattern, int at) {
    return pattern.startsWith("%", at)
        && at + 1 < pattern.length()
        && NUMERIC.indexOf(pattern.charAt(at + 1)) >= 0;
  }

  /** A number is padded to its usual width, or to {@code padding} if that is less. */
  private static void append(char letter, int padding, Use use, DateTimeFormatterBuilder builder) {
    switch (letter) {
      case 'Y' ->
          builder.appendValue(ChronoField.YEAR, 4, use == Use.READING ? 4 : 9, SignStyle.NORMAL);
      case 'y' -> builder.appendValueReduced(ChronoField.YEAR, 2, 2, 2000);
      case 'm' -> number(ChronoField.MONTH_OF_YEAR, 2, padding, builder);
      case 'd' -> number(ChronoField.DAY_OF_MONTH, 2, padding, builder);
      case 'j' -> number(ChronoField.DAY_OF_YEAR, 3, padding, builder);
      case 'H' -> number(ChronoField.HOUR_OF_DAY, 2, padding, builder);
      case 'I' -> number(ChronoField.CLOCK_HOUR_OF_AMPM, 2, padding, builder);
      case 'M' -> number(ChronoField.MINUTE_OF_HOUR, 2, padding, builder);
      case 'S' -> number(ChronoField.SECOND_OF_MINUTE, 2, padding, builder);
      case 'f' ->
          builder.appendFraction(ChronoField.NANO_OF_SECOND, Math.min(6, padding), 6, false);
      case 'b' -> builder.appendPattern("MMM");
      case 'B' -> builder.appendPattern("MMMM");
      case 'a' -> builder.appendPattern("EEE");
      case 'A' -> builder.appendPattern("EEEE");
      case 'p' -> builder.appendPattern("a");
      case 'z' -> builder.appendPattern(use == Use.READING ? "[XXX][XX][X]" : "xx");
      case '%' -> builder.appendLiteral('%');
      default ->
          throw new UsageException(
              "'%"
                  + letter
                  + "' is not part of a date pattern; use %Y %y %m %d %j %H %I %M %S %f %b %B %a %A %p %z or %%");
    }
  }

  private static void number(
      ChronoField field, int width, int padding, DateTimeFormatterBuilder builder) {
    builder.appendValue(field, Math.min(width, padding), width, SignStyle.NOT_NEGATIVE);
  }
}
