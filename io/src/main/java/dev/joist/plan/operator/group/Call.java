package dev.joist.plan.operator.group;

import static java.util.stream.Collectors.joining;

import dev.joist.UsageException;
import dev.joist.core.expression.Expression;
import dev.joist.plan.operator.Distance;
import dev.joist.schema.KeyColumn;
import dev.joist.schema.Schema;
import java.io.Serializable;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An aggregate or a window function as it was written: {@code FUNCTION(ARGUMENTS) [filter (where
 * CONDITION)] [over (FRAME)]}.
 *
 * @param arguments each a column, perhaps with a type; an expression; or a constant of the
 *     function's own, such as a session's gap
 */
record Call(
    String text,
    Item.Function function,
    List<String> arguments,
    @Nullable String filter,
    FrameClause frame)
    implements Serializable {
  private static final Pattern TEXT = Pattern.compile("'((?:[^']++|'')*+)'");

  /** A call that no user wrote. */
  static Call of(Item.Function function, String... arguments) {
    return new Call(
        "%s(%s)".formatted(function.word(), String.join(", ", arguments)),
        function,
        List.of(arguments),
        null,
        FrameClause.RUNNING);
  }

  /** The arguments that have a value in each row. */
  List<String> values() {
    return arguments.subList(0, Math.min(arguments.size(), function.picksByAnother() ? 2 : 1));
  }

  /** An argument as a column, if that is what it is in this schema. */
  static Optional<KeyColumn> column(String argument, Schema schema) {
    return Optional.of(KeyColumn.parse(argument))
        .filter(column -> isName(argument) || schema.find(column.column()).isPresent());
  }

  /** Whether an argument can only be meant as a column. */
  private static boolean isName(String argument) {
    return KeyColumn.parse(argument).column().matches("(?U)\\w+(:\\w+)?");
  }

  /** The names that it may refer to. */
  List<String> references() {
    return Stream.concat(
            values().stream().flatMap(argument -> namesIn(argument).stream()),
            Stream.concat(Stream.ofNullable(filter), fallback().stream())
                .flatMap(expression -> Expression.parse(expression).columns().stream()))
        .toList();
  }

  private static List<String> namesIn(String argument) {
    try {
      return isName(argument)
          ? List.of(KeyColumn.parse(argument).column())
          : Expression.parse(argument).columns();
    } catch (UsageException notAnExpression) {
      return List.of(KeyColumn.parse(argument).column());
    }
  }

  /** The name of its result, where the user gives none. */
  String madeName(Schema schema) {
    return function.word()
        + values().stream()
            .limit(function == Item.Function.SESSION ? 0 : 1)
            .flatMap(argument -> column(argument, schema).stream())
            .map(column -> "_" + schema.names().get(schema.indexOf(column.column())))
            .collect(joining());
  }

  /** What a lag or a lead gives where the group has no such row. */
  Optional<String> fallback() {
    return arguments.stream().skip(2).findFirst();
  }

  /** How many rows a lag or a lead reaches. */
  long rows() {
    String rows = second("1");
    if (!rows.matches("[0-9]{1,18}")) {
      throw new UsageException(
          "%s reaches a whole number of rows, 0 or more, not '%s'"
              .formatted(function.word(), rows));
    }
    return Long.parseLong(rows);
  }

  /** Where among the values a median or a quantile lies. */
  BigDecimal fraction() {
    String fraction = second("0.5");
    if (!fraction.matches("[01]|[01]?\\.[0-9]{1,30}")
        || new BigDecimal(fraction).compareTo(BigDecimal.ONE) > 0) {
      throw new UsageException(
          "%s takes a fraction from 0 to 1, such as 0.95, not '%s'"
              .formatted(function.word(), fraction));
    }
    return new BigDecimal(fraction);
  }

  /** What {@code string_agg} puts between values. */
  String separator() {
    Matcher quoted = TEXT.matcher(second("','"));
    if (!quoted.matches()) {
      throw new UsageException(
          "the separator of %s must be text in single quotes, such as ', '".formatted(text));
    }
    return quoted.group(1).replace("''", "'");
  }

  Distance gap() {
    return Distance.parse("session", arguments.get(1));
  }

  private String second(String otherwise) {
    return arguments.size() > 1 ? arguments.get(1) : otherwise;
  }
}
