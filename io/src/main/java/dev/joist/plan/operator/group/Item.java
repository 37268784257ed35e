package dev.joist.plan.operator.group;

import static java.util.Objects.requireNonNullElse;

import dev.joist.UsageException;
import dev.joist.core.expression.Expression;
import dev.joist.core.text.CommaLists;
import dev.joist.schema.KeyColumn;
import dev.joist.schema.Schema;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One item of {@code --agg} or {@code --window}: {@code [NAME =] FUNCTION[(ARGUMENTS)]}.
 *
 * @param name null for one that is made of the function's and its column's
 * @param argument a column, perhaps with a type, or an expression; empty for none
 * @param extra the rows of a lag or a lead, or the gap of a session; empty for none
 */
public record Item(@Nullable String name, Function function, String argument, String extra) {
  private static final Pattern FORM =
      Pattern.compile(
          "(?is)\\s*(?:((?:\"[^\"]*\")+|[^=()\"]+?)\\s*=)?\\s*([a-z_]+)\\s*(?:\\((.*)\\))?\\s*");
  private static final Pattern DISTINCT = Pattern.compile("(?is)distinct\\b(.+)");

  /** What is worked out. */
  public enum Function {
    COUNT,
    SUM,
    AVG,
    MIN,
    MAX,
    FIRST,
    LAST,
    COUNT_DISTINCT,
    MEDIAN,
    ROW_NUMBER,
    RANK,
    DENSE_RANK,
    LAG,
    LEAD,
    FILL,
    SESSION;

    String word() {
      return name().toLowerCase(Locale.ROOT);
    }

    boolean takesNumbers() {
      return this == SUM || this == AVG || this == MEDIAN;
    }

    boolean ranksValues() {
      return this == MIN || this == MAX;
    }

    /** Whether it needs a group's values in order. */
    boolean isOrdered() {
      return this == COUNT_DISTINCT || this == MEDIAN;
    }

    boolean isRanking() {
      return this == ROW_NUMBER || this == RANK || this == DENSE_RANK;
    }
  }

  /** Items that give one value for each group. */
  public static List<Item> aggregates(String list) {
    return parse(
        list,
        EnumSet.range(Function.COUNT, Function.MEDIAN),
        "--agg: '%s' is not count, count(x), count(distinct x), sum(x), avg(x), median(x), min(x), max(x), first(x) or last(x)");
  }

  /** Items that give a value for each row. */
  public static List<Item> windows(String list) {
    Set<Function> allowed = EnumSet.range(Function.COUNT, Function.MAX);
    allowed.addAll(EnumSet.range(Function.ROW_NUMBER, Function.SESSION));
    return parse(
        list,
        allowed,
        "--window: '%s' is not row_number(), rank(), dense_rank(), lag(x[, n]), lead(x[, n]), fill(x), session(time, gap), count, count(x), sum(x), avg(x), min(x) or max(x)");
  }

  private static List<Item> parse(String list, Set<Function> allowed, String complaint) {
    return split(list).stream()
        .map(
            text ->
                parse(text)
                    .filter(item -> allowed.contains(item.function))
                    .orElseThrow(() -> new UsageException(complaint.replace("%s", text.strip()))))
        .toList();
  }

  private static Optional<Item> parse(String text) {
    Matcher form = FORM.matcher(text);
    if (!form.matches()) {
      return Optional.empty();
    }
    String inside = requireNonNullElse(form.group(3), "").strip();
    Matcher distinct = DISTINCT.matcher(inside);
    boolean isDistinct = distinct.matches() && distinct.group(1).matches("(?s)[\\s(\"].*");
    String word = form.group(2) + (isDistinct ? "_distinct" : "");
    List<String> arguments =
        split(isDistinct ? distinct.group(1) : inside.equals("*") ? "" : inside);
    return Stream.of(Function.values())
        .filter(function -> function.word().equalsIgnoreCase(word) && takes(function, arguments))
        .map(
            function ->
                new Item(
                    form.group(1) == null ? null : CommaLists.unquote(form.group(1)),
                    function,
                    arguments.get(0).strip(),
                    arguments.size() > 1 ? arguments.get(1).strip() : ""))
        .findFirst();
  }

  private static boolean takes(Function function, List<String> arguments) {
    int count = arguments.get(0).isBlank() ? arguments.size() - 1 : arguments.size();
    return switch (function) {
          case COUNT -> count <= 1;
          case LAG, LEAD -> count == 1 || count == 2;
          case SESSION -> count == 2;
          default -> count == (function.isRanking() ? 0 : 1);
        }
        && !arguments.get(0).matches("(?is).*:\\s*desc\\s*");
  }

  /** Splits at the commas outside brackets and quotes of both kinds. */
  private static List<String> split(String list) {
    String masked =
        Pattern.compile("(?<!\\w)'[^']*'")
            .matcher(list)
            .replaceAll(literal -> "_".repeat(literal.group().length()));
    List<String> items = new ArrayList<>();
    int start = 0;
    for (String piece : CommaLists.split(masked, ',')) {
      items.add(list.substring(start, start + piece.length()));
      start += piece.length() + 1;
    }
    return items;
  }

  /** The argument as a column, if that is what it is in this schema. */
  Optional<KeyColumn> column(Schema schema) {
    return Optional.of(KeyColumn.parse(argument))
        .filter(column -> isName() || schema.find(column.column()).isPresent());
  }

  /** Whether the argument can only be meant as a column. */
  private boolean isName() {
    return KeyColumn.parse(argument).column().matches("(?U)\\w+(:\\w+)?");
  }

  /** The names that it may refer to. */
  List<String> references() {
    if (argument.isEmpty()) {
      return List.of();
    }
    try {
      return isName()
          ? List.of(KeyColumn.parse(argument).column())
          : Expression.parse(argument).columns();
    } catch (UsageException notAnExpression) {
      return List.of(KeyColumn.parse(argument).column());
    }
  }
}
