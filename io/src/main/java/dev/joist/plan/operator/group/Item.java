package dev.joist.plan.operator.group;

import dev.joist.UsageException;
import dev.joist.core.expression.Expression;
import dev.joist.core.text.CommaLists;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One item of {@code --agg} or {@code --window}: a {@link Call}, or {@code NAME =} and an
 * expression over calls.
 *
 * @param name null for one that is made of the function's and its column's
 * @param around the text before, between and after the calls
 */
public record Item(@Nullable String name, List<String> around, List<Call> calls) {
  private static final Pattern NAME = Pattern.compile("\\s*((?:\"[^\"]*\")++|[^=()\"]++)\\s*=");

  /** The aggregate and window functions. */
  public enum Function {
    COUNT(0, 1),
    SUM(1, 1),
    AVG(1, 1),
    MIN(1, 1),
    MAX(1, 1),
    FIRST(1, 1),
    LAST(1, 1),
    COUNT_DISTINCT(1, 1),
    MEDIAN(1, 1),
    QUANTILE_CONT(2, 2),
    STDDEV(1, 1),
    MIN_BY(2, 2),
    MAX_BY(2, 2),
    LIST(1, 1),
    STRING_AGG(1, 2),
    ROW_NUMBER(0, 0),
    RANK(0, 0),
    DENSE_RANK(0, 0),
    LAG(1, 3),
    LEAD(1, 3),
    FILL(1, 1),
    SESSION(2, 2);

    private final int leastArguments;
    private final int mostArguments;

    Function(int leastArguments, int mostArguments) {
      this.leastArguments = leastArguments;
      this.mostArguments = mostArguments;
    }

    String word() {
      return name().toLowerCase(Locale.ROOT);
    }

    boolean takes(int arguments) {
      return arguments >= leastArguments && arguments <= mostArguments;
    }

    boolean isAggregate() {
      return EnumSet.range(COUNT, STRING_AGG).contains(this);
    }

    boolean takesFrame() {
      return EnumSet.range(COUNT, MAX).contains(this);
    }

    boolean takesNumbers() {
      return this == SUM || this == AVG || this == STDDEV || isQuantile();
    }

    boolean isQuantile() {
      return this == MEDIAN || this == QUANTILE_CONT;
    }

    boolean ranksValues() {
      return this == MIN || this == MAX || picksByAnother();
    }

    /** Whether its first argument is the result, and its second what is ranked. */
    boolean picksByAnother() {
      return this == MIN_BY || this == MAX_BY;
    }

    boolean collects() {
      return this == LIST || this == STRING_AGG;
    }

    /** Whether it needs a group's values in order. */
    boolean isOrdered() {
      return this == COUNT_DISTINCT || isQuantile() || collects();
    }
  }

  /** Items that give one value for each group. */
  public static List<Item> aggregates(String list) {
    return parseList(list, Group.Kind.AGGREGATES);
  }

  /** Items that give a value for each row. */
  public static List<Item> windows(String list) {
    return parseList(list, Group.Kind.WINDOWS);
  }

  private static List<Item> parseList(String list, Group.Kind kind) {
    return CallFinder.split(list).stream().map(text -> parse(text, kind)).toList();
  }

  private static Item parse(String text, Group.Kind kind) {
    Matcher named = NAME.matcher(text);
    String name = named.lookingAt() ? CommaLists.unquote(named.group(1)) : null;
    CallFinder finder = new CallFinder(name == null ? text : text.substring(named.end()), kind);
    Item item = new Item(name, finder.around(), finder.calls());
    if (name == null && !item.isOneCall()) {
      throw item.calls.isEmpty()
          ? kind.refusal(text)
          : new UsageException(
              "%s: '%s' needs a name, as in x = %2$s".formatted(kind.option(), text.strip()));
    }
    return item;
  }

  boolean isOneCall() {
    return calls.size() == 1 && around.stream().allMatch(String::isBlank);
  }

  /** Its expression, with these texts in place of its calls. */
  String with(List<String> values) {
    StringBuilder text = new StringBuilder(around.get(0));
    for (int i = 0; i < values.size(); i++) {
      text.append(values.get(i)).append(around.get(i + 1));
    }
    return text.toString().strip();
  }

  /** The names that it has outside its calls. */
  List<String> outerNames() {
    return Expression.parse(
            with(calls.stream().map(call -> ItemPlanner.quoted(call.text())).toList()))
        .columns()
        .stream()
        .filter(column -> calls.stream().noneMatch(call -> call.text().equals(column)))
        .toList();
  }
}
