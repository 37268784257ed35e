package dev.joist.table;

import dev.joist.UsageException;
import dev.joist.schema.KeyColumn;
import dev.joist.schema.Syntax;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A {@code --where} as it is written: {@code COLUMN OP VALUE}.
 *
 * @param values one, except after {@code in}
 */
public record Condition(KeyColumn column, Operator operator, List<String> values) {
  private static final Pattern FORM =
      Pattern.compile(
          "(?is)\\s*((?:\"[^\"]*\")*.*?)\\s*(<=|>=|!=|<>|==?|<|>|\\sin\\s)\\s*(.*?)\\s*");

  /** The comparisons. */
  public enum Operator {
    EQUAL,
    NOT_EQUAL,
    LESS,
    AT_MOST,
    GREATER,
    AT_LEAST;

    /** Whether it asks about order, not just equality. */
    public boolean orders() {
      return this != EQUAL && this != NOT_EQUAL;
    }
  }

  public static Condition parse(String text) {
    Matcher form = FORM.matcher(text);
    if (!form.matches() || form.group(1).isEmpty()) {
      throw new UsageException(
          "--where '" + text + "' is not COLUMN OP VALUE, with one of =, !=, <, <=, >, >= and in");
    }
    // In a name such as "checked in = yes", the word is not the operator.
    Matcher later =
        FORM.matcher(text.substring(0, form.start(2)) + "#" + text.substring(form.start(2) + 1));
    boolean isName = form.group(3).matches("(?s)[<>=!].*");
    String symbol = form.group(2).strip().toLowerCase(Locale.ROOT);
    if (symbol.equals("in") && isName && later.matches()) {
      return of(text.substring(0, later.end(1)), later.group(2), later.group(3));
    }
    return of(form.group(1), symbol, form.group(3));
  }

  private static Condition of(String column, String symbol, String value) {
    Operator operator =
        switch (symbol) {
          case "!=", "<>" -> Operator.NOT_EQUAL;
          case "<" -> Operator.LESS;
          case "<=" -> Operator.AT_MOST;
          case ">" -> Operator.GREATER;
          case ">=" -> Operator.AT_LEAST;
          default -> Operator.EQUAL;
        };
    List<String> values =
        symbol.equals("in")
            ? Syntax.split(value.replaceFirst("(?s)^\\((.*)\\)$", "$1"), ',')
            : List.of(value);
    KeyColumn key = KeyColumn.parse(column);
    if (key.descending()) {
      throw new UsageException("--where has no use for :desc in '" + column + "'");
    }
    return new Condition(key, operator, values.stream().map(Condition::unquote).toList());
  }

  private static String unquote(String value) {
    String text = value.strip();
    return text.matches("(?s)'.*'") ? text.substring(1, text.length() - 1) : Syntax.unquote(text);
  }
}
