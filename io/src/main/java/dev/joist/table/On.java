package dev.joist.table;

import static dev.joist.Wording.mark;

import dev.joist.UsageException;
import dev.joist.core.join.JoinType;
import dev.joist.options.JoinStrategy;
import dev.joist.plan.binding.Plan;
import dev.joist.plan.operator.join.JoinTables;
import dev.joist.plan.operator.join.Match;
import dev.joist.plan.operator.join.Nearness;
import dev.joist.plan.operator.join.OrderedJoin;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How two tables are joined. It is immutable. */
public final class On {
  /** Which rows a join keeps. */
  public enum Type {
    /** Every pair of rows that match. */
    INNER,
    /** Those, and the left rows that have no partner. */
    LEFT,
    /** Those, and the right rows that have no partner. */
    RIGHT,
    /** Those, and all rows that have no partner. */
    FULL,
    /** The left rows that have a partner, once each. */
    SEMI,
    /** The left rows that have no partner. */
    ANTI
  }

  private final List<Match> matches;
  private final Type type;
  private final JoinStrategy strategy;
  private final @Nullable Nearness nearness;

  private On(List<Match> matches, Type type, JoinStrategy strategy, @Nullable Nearness nearness) {
    this.matches = matches;
    this.type = type;
    this.strategy = strategy;
    this.nearness = nearness;
  }

  /** An inner join on {@code column[=other][:type]}, or on several of those joined by commas. */
  public static On on(String key) {
    return new On(Match.parseList(key), Type.INNER, JoinStrategy.AUTO, null);
  }

  /** An inner join with no key, which must go on with {@link #asOf} or {@link #inRange}. */
  public static On noKey() {
    return new On(List.of(), Type.INNER, JoinStrategy.AUTO, null);
  }

  public On as(Type chosen) {
    return new On(matches, chosen, strategy, nearness);
  }

  /** Insists on a strategy, which is refused if it cannot do the join. */
  public On by(JoinStrategy chosen) {
    return new On(matches, type, chosen, nearness);
  }

  /**
   * Matches only the nearest right row for which {@code LEFT >= RIGHT} holds; or {@code >}, {@code
   * <=}, {@code <}. {@code LEFT nearest RIGHT} looks both ways, and takes the lower of two that are
   * equally near.
   */
  public On asOf(String comparison) {
    return asOf(comparison, null);
  }

  /** The same, if it is at most so far away: a number, or a time such as {@code 5s}. */
  public On asOf(String comparison, @Nullable String tolerance) {
    return with(Nearness.AsOf.parse(comparison, tolerance));
  }

  /**
   * Matches only the right rows for which {@code VALUE between LOW and HIGH} holds; or {@code LOW
   * <= VALUE < HIGH}, with {@code <} or {@code <=} at each end; or {@code ADDRESS in NETWORK}.
   */
  public On inRange(String range) {
    return with(Nearness.parseRange(range));
  }

  /** After {@link #inRange}: a missing end of a range is no bound. */
  public On withOpenEnds() {
    if (!(nearness instanceof Nearness.Within range)) {
      throw new UsageException(mark("--open-ends is for a --range with two ends"));
    }
    return new On(matches, type, strategy, range.withOpenEnds());
  }

  private On with(Nearness chosen) {
    if (nearness != null) {
      throw new UsageException(mark("a join takes --asof or --range, not both"));
    }
    return new On(matches, type, strategy, chosen);
  }

  /** Whether both sides call each column of the key by the same name. */
  public boolean hasSameNames() {
    return matches.stream().allMatch(match -> match.left().equals(match.right()));
  }

  Plan join(Plan left, Plan right) {
    JoinType kept = JoinType.valueOf(type.name());
    if (nearness == null && matches.isEmpty()) {
      throw new UsageException(mark("a join needs --on, --asof or --range"));
    }
    if (nearness != null && strategy != JoinStrategy.AUTO) {
      throw new UsageException(
          mark("--asof and --range have one way to join, so they take no --strategy"));
    }
    return nearness == null
        ? new JoinTables(left, right, matches, kept, strategy)
        : new OrderedJoin(left, right, matches, nearness, kept);
  }
}
