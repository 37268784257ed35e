package dev.joist.source.infer;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joist.core.bytes.ByteSink;
import dev.joist.core.bytes.Slice;
import dev.joist.core.key.Infinities;
import dev.joist.core.key.ValueParser;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * All values that differ only in their digits. A column has few shapes, so each is studied once.
 */
final class ValueShape {
  private static final String TIME = "\\d\\d:\\d\\d(:\\d\\d(\\.\\d{1,9})?)?";
  private static final String OFFSET = "z|[-+]\\d\\d(:?\\d\\d)?";
  private static final String DATE = "\\d{4}-\\d\\d-\\d\\d";
  private static final String MONTH = "(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)\\p{L}*";
  private static final String OTHER_DATE =
      """
      ( \\d{1,2}[-/.]\\d{1,2}[-/.]\\d{4} | \\d{4}[-/]\\d{1,2}[-/]\\d{1,2}
      | \\d{1,2}/(\\d{1,2}/\\d\\d|\\d{4}) | \\d\\d\\.\\d\\d\\.\\d\\d
      | \\d{1,2}[-.\\h]+MONTH[-.,\\h]+(\\d\\d){1,2} | MONTH\\.?\\h(\\d{1,2},?\\h)?\\d{4} )
      """
          .replace("MONTH", MONTH);
  private static final String OTHER_NUMBER =
      """
      # Not an IP address or a phone number.
      (?! \\d{1,3}(\\.\\d{1,3}){3}$ | \\+\\d+\\h\\d )
      [-+\\u2212(\\h]* \\p{Sc}? [-+\\u2212\\h]*
      ( \\d{1,3} ([,.'\\u2019\\h]\\d{2,3})* [,.'\\u2019\\h]\\d{3} | \\d*+ )
      ( [.,\\uff0e]\\d+ | (?<=\\d) ) ( e[-+]?\\d+ )?
      ( \\h*[\\p{Sc}%] | \\h\\p{L}{1,3} )? [-)\\h]*
      """;

  private record Rule(ValueCategory category, Pattern pattern) {
    Rule(ValueCategory category, String regex) {
      this(
          category,
          Pattern.compile(
              regex,
              Pattern.COMMENTS | Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CHARACTER_CLASS));
    }
  }

  /** For what is no plain number. The first that matches holds. */
  private static final List<Rule> RULES =
      List.of(
          new Rule(ValueCategory.ISO_DATE, DATE),
          new Rule(ValueCategory.ISO_SECONDS, DATE + "\\x20\\d\\d:\\d\\d(:\\d\\d)?"),
          new Rule(
              ValueCategory.ISO_MOMENT, DATE + "[T\\x20]" + TIME + "(\\x20?(" + OFFSET + "))?"),
          new Rule(ValueCategory.ISO_NAMED_ZONE, DATE + "[T\\x20]" + TIME + "\\x20\\p{L}{3,5}"),
          new Rule(ValueCategory.WORD, DATE + "[T\\x20]\\d\\d:[\\d:,]*"),
          new Rule(ValueCategory.SPELLED_DATE, OTHER_DATE),
          new Rule(ValueCategory.SPELLED_MOMENT, OTHER_DATE + "[\\hT,]+\\d{1,2}:\\d\\d.*"),
          new Rule(ValueCategory.CLOCK, TIME),
          new Rule(
              ValueCategory.OTHER_CLOCK,
              "\\d?\\d:\\d\\d(:\\d\\d(\\.\\d{1,9})?)?(\\x20?([ap]m|" + OFFSET + "))?"),
          new Rule(ValueCategory.DURATION, "\\d{3,}:\\d\\d(:\\d\\d(\\.\\d+)?)?"),
          new Rule(ValueCategory.SPELLED_NUMBER, OTHER_NUMBER));

  private static final Pattern THOUSANDTHS =
      Pattern.compile("[-+]?[1-9]\\d{0,2}\\.\\d{3}([eE].*)?");
  private static final Pattern BARE_POINT = Pattern.compile(".*\\.([eE].*)?");
  private static final Pattern ZONE =
      Pattern.compile("(?i)(?<=\\d)( ?(" + OFFSET + ")| \\p{L}+) *$");
  private static final Pattern YEAR_FIRST = Pattern.compile("\\d{4}[-/][-/\\d :.T]*");
  private static final Pattern DIGIT = Pattern.compile("[0-9]");
  private static final int ISO_DATE_LENGTH = 10;

  final ValueCategory category;

  /** The zone that its first value ends with, whose digits a shape does not tell; else empty. */
  final byte[] zone;

  /** Whether the census has had a value of it. */
  boolean seen;

  /** Whether some candidate reads its values, as far as the census has tried. */
  boolean readable;

  ValueShape(ValueCategory category) {
    this(category, "");
  }

  private ValueShape(ValueCategory category, String zone) {
    this.category = category;
    this.zone = zone.getBytes(UTF_8);
  }

  static ValueShape of(Slice text) {
    ValueCategory category = categoryOf(text);
    return new ValueShape(
        category, category == ValueCategory.ISO_MOMENT ? zoneOf(text.toString()) : "");
  }

  static ValueCategory categoryOf(Slice text) {
    String value = text.toString().strip();
    if (ValueParser.NUMBER.parse(text, new ByteSink())) {
      return !value.contains(".")
          ? ValueCategory.WHOLE
          : THOUSANDTHS.matcher(value).matches()
              ? ValueCategory.THOUSANDTHS
              : BARE_POINT.matcher(value).matches()
                  ? ValueCategory.BARE_POINT
                  : ValueCategory.FRACTION;
    }
    if (Infinities.sign(text) != 0) {
      return ValueCategory.INFINITY;
    }
    for (Rule rule : text.length() <= ValueShapes.MAX_BYTES ? RULES : List.<Rule>of()) {
      if (rule.pattern().matcher(value).matches()) {
        return rule.category();
      }
    }
    return ValueCategory.WORD;
  }

  private static String zoneOf(String moment) {
    Matcher zone = ZONE.matcher(moment);
    return zone.find() ? zone.group() : "";
  }

  /**
   * Values of one kind that have the same style are in their right order under the untyped one.
   * Empty for a value that fits any style, and null for one that is in no order even with its like.
   */
  static @Nullable String styleOf(ValueCategory category, String value) {
    return switch (category) {
      case WORD, NULL_WORD, ISO_DATE -> "";
      case WHOLE, FRACTION, THOUSANDTHS, BARE_POINT, CLOCK -> "plain";
      case ISO_SECONDS, ISO_MOMENT, ISO_NAMED_ZONE -> {
        // Z comes after the digits and the point, so it is in order only among times of one length.
        String zone = zoneOf(value);
        yield value.charAt(ISO_DATE_LENGTH)
            + zone
            + (zone.equalsIgnoreCase("z") ? value.length() : "");
      }
      case SPELLED_NUMBER, DURATION -> value.matches("[0-9][^-eE]*") ? zeroed(value) : null;
      case SPELLED_DATE, SPELLED_MOMENT ->
          YEAR_FIRST.matcher(value).matches() ? zeroed(value) : null;
      case INFINITY, OTHER_CLOCK -> null;
    };
  }

  private static String zeroed(String value) {
    return DIGIT.matcher(value).replaceAll("0");
  }
}
