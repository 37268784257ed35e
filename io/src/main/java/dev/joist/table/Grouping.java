package dev.joist.table;

import dev.joist.plan.binding.Plan;
import dev.joist.plan.operator.group.Group;
import dev.joist.plan.operator.group.Item;
import dev.joist.schema.KeyColumn;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A table's groups, before it is said what to make of them. It is immutable. */
public final class Grouping {
  private final Plan input;
  private final List<KeyColumn> by;
  private final List<KeyColumn> order;
  private final @Nullable Integer first;

  Grouping(Plan input, List<KeyColumn> by, List<KeyColumn> order, @Nullable Integer first) {
    this.input = input;
    this.by = by;
    this.order = order;
    this.first = first;
  }

  /** Orders the rows of each group. Ties, and all rows by default, keep the input's order. */
  public Grouping orderBy(String... key) {
    return new Grouping(input, by, Table.key(key), first);
  }

  /** Keeps so many rows of each group. */
  public Grouping first(int rows) {
    return new Grouping(input, by, order, rows);
  }

  /** The rows themselves, group by group. */
  public Table ungroup() {
    return with(Group.Kind.ROWS, List.of());
  }

  /**
   * One row for each group: its key, then items such as {@code count, revenue = sum(price *
   * quantity), late = count(*) filter (where shipped > due) / count(*)}. With no items, it is the
   * key alone.
   */
  public Table aggregate(String... items) {
    return with(
        Group.Kind.AGGREGATES,
        Stream.of(items).flatMap(list -> Item.aggregates(list).stream()).toList());
  }

  /**
   * Every row, with items such as {@code n = row_number(), lag(price), session(time, 30m), share =
   * amount / sum(amount) over ()} added to it.
   */
  public Table window(String... items) {
    return items.length == 0
        ? ungroup()
        : with(
            Group.Kind.WINDOWS,
            Stream.of(items).flatMap(list -> Item.windows(list).stream()).toList());
  }

  private Table with(Group.Kind kind, List<Item> items) {
    return new Table(new Group(input, by, order, first, kind, items));
  }
}
