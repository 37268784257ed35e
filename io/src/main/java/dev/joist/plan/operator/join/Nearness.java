package dev.joist.plan.operator.join;

import static dev.joist.Wording.mark;
import static java.util.Objects.requireNonNullElse;

import dev.joist.UsageException;
import dev.joist.core.join.JoinType;
import dev.joist.core.key.KeyParser;
import dev.joist.core.key.Networks;
import dev.joist.core.key.ValueParser;
import dev.joist.core.operator.AsOfMerge;
import dev.joist.core.operator.AsOfOrder;
import dev.joist.core.operator.RangeMerge;
import dev.joist.plan.operator.Distance;
import dev.joist.schema.Column;
import dev.joist.schema.KeyColumn;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How a join by order matches a left value: with the nearest right one, or with ranges that hold
 * it.
 */
public sealed interface Nearness {
  /** The left column, perhaps with the type that all are compared by. */
  KeyColumn left();

  /** The right columns: one, or a range's two ends. */
  List<KeyColumn> right();

  /** The type to compare by, given the one that the columns have in common. */
  default KeyParser comparedAs(KeyParser common, Column left) {
    return common;
  }

  /** The type of one of the compared columns, which are numbered from the left one. */
  default KeyParser typeOf(int column, KeyParser comparedAs) {
    return comparedAs;
  }

  /** What does the join. */
  Sweeper sweeper(JoinType type);

  /**
   * Parses {@code VALUE between LOW and HIGH}, {@code LOW <= VALUE < HIGH} or {@code ADDRESS in
   * NETWORK}.
   */
  static Nearness parseRange(String text) {
    List<String> parts = match("(.+?)\\s+between\\s+(.+?)\\s+and\\s+(.+)", text);
    if (!parts.isEmpty()) {
      return new Within(
          column(parts.get(0)),
          List.of(column(parts.get(1)), column(parts.get(2))),
          RangeMerge.End.INCLUDED,
          RangeMerge.End.INCLUDED,
          false);
    }
    parts = match("([^<>=]+)(<=?)([^<>=]+)(<=?)([^<>=]+)", text);
    if (!parts.isEmpty()) {
      return new Within(
          column(parts.get(2)),
          List.of(column(parts.get(0)), column(parts.get(4))),
          end(parts.get(1)),
          end(parts.get(3)),
          false);
    }
    parts = match("(.+?)\\s+in\\s+(.+)", text);
    if (!parts.isEmpty()) {
      return new InNetwork(column(parts.get(0)), column(parts.get(1)));
    }
    throw new UsageException(
        mark("--range '")
            + text
            + "' is not VALUE between LOW and HIGH, LOW <= VALUE < HIGH or ADDRESS in NETWORK, with a column of the first input as VALUE or ADDRESS");
  }

  /**
   * The nearest right row.
   *
   * @param order null for either direction
   * @param tolerance null for any distance
   */
  record AsOf(
      KeyColumn left, @Nullable AsOfOrder order, KeyColumn nearest, @Nullable Distance tolerance)
      implements Nearness {
    /** Parses {@code LEFT >= RIGHT} or {@code LEFT nearest RIGHT}. */
    public static AsOf parse(String text, @Nullable String tolerance) {
      List<String> parts = match("([^<>=]+)([<>]=?)([^<>=]+)", text);
      parts = parts.isEmpty() ? match("(.+?)\\s+(nearest)\\s+(.+)", text) : parts;
      if (parts.isEmpty()) {
        throw new UsageException(
            mark("--asof '")
                + text
                + "' is not LEFT >= RIGHT, with a column of each input and one of >=, >, <=, < and nearest");
      }
      AsOfOrder order =
          switch (parts.get(1)) {
            case ">=" -> AsOfOrder.GREATER_OR_EQUAL;
            case ">" -> AsOfOrder.GREATER;
            case "<=" -> AsOfOrder.LESS_OR_EQUAL;
            case "<" -> AsOfOrder.LESS;
            default -> null;
          };
      return new AsOf(
          column(parts.get(0)),
          order,
          column(parts.get(2)),
          tolerance == null ? null : Distance.parse(mark("--tolerance"), tolerance));
    }

    @Override
    public List<KeyColumn> right() {
      return List.of(nearest);
    }

    @Override
    public KeyParser comparedAs(KeyParser common, Column left) {
      if (order == null && !Distance.isBetweenValuesOf(common)) {
        throw new UsageException(
            "nearest needs numbers, dates or times, not values of the type " + common.word());
      }
      return tolerance == null ? common : tolerance.measuring(common, left);
    }

    @Override
    public Sweeper sweeper(JoinType type) {
      return new Sweeper.AsOf(
          new AsOfMerge(
              requireNonNullElse(order, AsOfOrder.GREATER_OR_EQUAL),
              type,
              tolerance == null ? null : tolerance.tolerance()),
          order == null);
    }
  }

  /**
   * Every right row whose range holds the value.
   *
   * @param openEnds whether a missing end is no bound, rather than a reason to match nothing
   */
  record Within(
      KeyColumn left,
      List<KeyColumn> right,
      RangeMerge.End low,
      RangeMerge.End high,
      boolean openEnds)
      implements Nearness {
    public Within withOpenEnds() {
      return new Within(left, right, low, high, true);
    }

    @Override
    public Sweeper sweeper(JoinType type) {
      return new Sweeper.Ranges(new RangeMerge(type, low, high), openEnds);
    }
  }

  /** Every right row whose network holds the address: a range whose two ends are one column. */
  record InNetwork(KeyColumn left, KeyColumn network) implements Nearness {
    public InNetwork {
      if (Stream.of(left.type(), network.type())
          .anyMatch(type -> type != null && type != ValueParser.IP)) {
        throw new UsageException(
            "ADDRESS in NETWORK compares IP addresses, so it takes no other type");
      }
    }

    @Override
    public List<KeyColumn> right() {
      return List.of(network, network);
    }

    @Override
    public KeyParser typeOf(int column, KeyParser comparedAs) {
      return List.of(Networks.ADDRESS, Networks.FIRST, Networks.LAST).get(column);
    }

    @Override
    public Sweeper sweeper(JoinType type) {
      return new Sweeper.Ranges(
          new RangeMerge(type, RangeMerge.End.INCLUDED, RangeMerge.End.INCLUDED), false);
    }
  }

  /** The groups of a pattern that sees nothing inside double quotes; none if it does not match. */
  private static List<String> match(String pattern, String text) {
    String masked =
        Pattern.compile("\"[^\"]*\"")
            .matcher(text)
            .replaceAll(name -> "_".repeat(name.group().length()));
    Matcher form =
        Pattern.compile(pattern, Pattern.CASE_INSENSITIVE | Pattern.DOTALL).matcher(masked);
    return form.matches()
        ? IntStream.rangeClosed(1, form.groupCount())
            .mapToObj(group -> text.substring(form.start(group), form.end(group)))
            .toList()
        : List.of();
  }

  private static RangeMerge.End end(String sign) {
    return sign.equals("<") ? RangeMerge.End.EXCLUDED : RangeMerge.End.INCLUDED;
  }

  private static KeyColumn column(String text) {
    KeyColumn column = KeyColumn.parse(text);
    if (column.descending()) {
      throw new UsageException("a join has no use for :desc in '" + text.strip() + "'");
    }
    return column;
  }
}
