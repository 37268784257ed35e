package dev.joist.source.infer;

import static dev.joist.Wording.mark;
import static java.util.Objects.requireNonNullElse;

import dev.joist.UsageException;
import dev.joist.core.bytes.ByteSink;
import dev.joist.core.bytes.Slice;
import dev.joist.core.expression.Comparison.Operator;
import dev.joist.core.key.ValueParser;
import dev.joist.core.text.CommaLists;
import dev.joist.schema.KeyColumn;
import dev.joist.schema.Schema;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A {@code --where} as it is written: {@code COLUMN OP VALUE}.
 *
 * @param values one, except after {@code in}
 * @param bareValue a comparison's value if it has no quotes, so that it may be meant as a name
 */
public record Condition(
    KeyColumn column, Operator operator, List<String> values, @Nullable String bareValue) {
  private static final String QUOTED = "'[^']*+'|(?:\"[^\"]*+\")++";
  private static final String COLUMN = "(?isU)\\s*+((?:\"[^\"]*+\")*+[^<>=]*?)";
  private static final Pattern COMPARISON = Pattern.compile(COLUMN + "(!?[<>=]++)(.*)");
  private static final Pattern LIST =
      Pattern.compile(COLUMN + "\\sin(?:\\s*+\\((.*)\\)\\s*+|\\s(.*))");
  private static final Pattern ITEM = Pattern.compile("(?U)\\G\\s*+(" + QUOTED + "|[^,]*+)\\s*+,");
  private static final Pattern SECOND_CONDITION =
      Pattern.compile("(?isU).*\\s(and|or|&&|\\|\\|)\\s.*[<>=].*");
  private static final Pattern ALTERNATIVE = Pattern.compile("(?isU).*\\s(or|\\|\\|)\\s.*[<>=].*");
  private static final Pattern PADDING = Pattern.compile("(?U)\\A\\s++|(?<!\\s)\\s++\\z");

  /** A sign outside quotes is the operator, so a column may be called "price in EUR". */
  public static Condition parse(String text) {
    Matcher comparison = COMPARISON.matcher(text);
    Matcher list = LIST.matcher(text);
    boolean compares = comparison.matches();
    if (list.matches() && (!compares || text.replaceAll(QUOTED, "").matches("[^<>=]*"))) {
      return of(
          list.group(1),
          Operator.IN,
          items(requireNonNullElse(list.group(2), list.group(3))),
          null);
    }
    if (!compares) {
      throw malformed(text);
    }
    String value = trim(comparison.group(3));
    if (!value.matches(QUOTED) && SECOND_CONDITION.matcher(value).matches()) {
      throw new UsageException(
          mark("--where '")
              + text
              + "' holds two conditions; "
              + (ALTERNATIVE.matcher(value).matches()
                  ? mark(
                      "list the values of one column with in, as in 'state in NY,NJ', use --filter,")
                  : mark("give --where once for each,"))
              + " or put the value in quotes");
    }
    return of(
        comparison.group(1),
        operator(comparison.group(2), text),
        List.of(value),
        value.matches(QUOTED) ? null : value);
  }

  private static Operator operator(String sign, String text) {
    return switch (sign) {
      case "=", "==" -> Operator.EQUAL;
      case "!=", "<>" -> Operator.NOT_EQUAL;
      case "<" -> Operator.LESS;
      case "<=" -> Operator.LESS_OR_EQUAL;
      case ">" -> Operator.GREATER;
      case ">=" -> Operator.GREATER_OR_EQUAL;
      default -> throw malformed(text);
    };
  }

  private static List<String> items(String list) {
    return ITEM.matcher(list + ",").results().map(item -> trim(item.group(1))).toList();
  }

  private static Condition of(
      String column, Operator operator, List<String> values, @Nullable String bareValue) {
    KeyColumn key = KeyColumn.parse(trim(column));
    if (key.descending()) {
      throw new UsageException(mark("--where has no use for :desc in '") + column.strip() + "'");
    }
    return new Condition(
        key, operator, values.stream().map(Condition::unquote).toList(), bareValue);
  }

  /** Unlike {@link String#strip}, this takes the no-break spaces that pasted text brings along. */
  private static String trim(String text) {
    return PADDING.matcher(text).replaceAll("");
  }

  private static String unquote(String value) {
    return value.matches("(?s)'.*'")
        ? value.substring(1, value.length() - 1)
        : CommaLists.unquote(value);
  }

  private static UsageException malformed(String text) {
    return new UsageException(
        mark("--where '")
            + text
            + "' is not COLUMN OP VALUE, with one of =, !=, <, <=, >, >= and in");
  }

  /**
   * Refuses {@code a < b}, which reads as a comparison of two columns but is one with the letter.
   */
  void refuseColumnAsValue(Schema schema) {
    if (bareValue == null || ValueParser.NUMBER.parse(Slice.of(bareValue), new ByteSink())) {
      return;
    }
    int own = schema.indexOf(column.column());
    int named = schema.find(bareValue).orElse(-1);
    if (named >= 0 && named != own) {
      throw new UsageException(
          mark("--where compares %s with a value, but %s names a column; if it is text, quote it, as in \"%2$s\", and to compare two columns use --filter")
              .formatted(KeyColumn.of(column.column()), bareValue));
    }
  }

  /** Whether it compares by value, so that the way its column spells values must be known. */
  public boolean needsSpelling() {
    return operator.orders() || column.type() != null;
  }

  /** Whether a value that ranks above all others passes it. */
  boolean wantsGreater() {
    return operator == Operator.GREATER || operator == Operator.GREATER_OR_EQUAL;
  }

  /** As it might have been written. */
  public String describe() {
    return column + " " + operator.sign() + " " + String.join(",", values);
  }
}
