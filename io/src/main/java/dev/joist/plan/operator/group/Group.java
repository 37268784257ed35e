package dev.joist.plan.operator.group;

import dev.joist.UsageException;
import dev.joist.core.operator.RecordStage;
import dev.joist.format.Partitioning;
import dev.joist.format.RowFormat;
import dev.joist.plan.binding.Plan;
import dev.joist.plan.binding.PlanBinder;
import dev.joist.plan.logical.Node;
import dev.joist.plan.physical.ArrangingStage;
import dev.joist.plan.physical.Job;
import dev.joist.plan.physical.Members;
import dev.joist.plan.physical.Planning;
import dev.joist.plan.physical.Sink;
import dev.joist.plan.physical.Source;
import dev.joist.schema.KeyColumn;
import dev.joist.schema.RowKey;
import dev.joist.schema.Schema;
import dev.joist.sink.WritePartition;
import dev.joist.source.infer.InputKeys;
import dev.joist.source.read.StableKeyer;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A secondary sort: groups in the order of one key, and the rows of each in the order of another.
 *
 * @param by empty for one group of all rows
 * @param first how many rows of each group are kept; null for all
 * @param items none for {@link Kind#ROWS}
 */
public record Group(
    Plan input,
    List<KeyColumn> by,
    List<KeyColumn> order,
    @Nullable Integer first,
    Kind kind,
    List<Item> items)
    implements Plan.Unary {
  /** What the items make of a group. */
  public enum Kind {
    /** Its rows as they are. */
    ROWS,
    /** One row. */
    AGGREGATES,
    /** More columns for each row. */
    WINDOWS
  }

  public Group {
    if (kind == Kind.AGGREGATES && by.isEmpty() && items.isEmpty()) {
      throw new UsageException(
          "an aggregation needs a key or an item, or its row would have no column");
    }
    if (first != null && first < 1) {
      throw new UsageException("--first must be at least 1");
    }
  }

  @Override
  public List<String> references(int input, List<String> later) {
    List<String> named = new ArrayList<>(kind == Kind.ROWS ? later : List.of());
    items.forEach(item -> named.addAll(item.references()));
    return KeyColumn.names(by, KeyColumn.names(order, named));
  }

  @Override
  public Node bind(PlanBinder binder) throws IOException {
    Members members =
        Members.of(binder.bind(input), KeyColumn.names(by, KeyColumn.names(order, List.of())));
    Node rows = members.rows();
    GroupKeys keys = GroupKeys.of(rows.schema(), by, orderIn(rows.schema()), first);
    if (kind == Kind.ROWS) {
      return members.hiddenIn(rows.then(new Rows(rows.schema(), keys)));
    }
    if (first != null && items.stream().anyMatch(item -> item.function().isOrdered())) {
      // Their values need a sort of their own, which cannot also pick the first rows.
      rows = rows.then(new Rows(rows.schema(), keys));
      keys = new GroupKeys(keys.groups(), keys.within(), null);
    }
    return kind == Kind.AGGREGATES
        ? AggregateStage.over(rows, keys, items)
        : members.hiddenIn(WindowStage.over(rows, keys, items));
  }

  /** Sessions make sense only in the order of their time, so that is the default. */
  private List<KeyColumn> orderIn(Schema schema) {
    Optional<Item> session =
        items.stream().filter(item -> item.function() == Item.Function.SESSION).findFirst();
    if (!order.isEmpty() || session.isEmpty()) {
      return order;
    }
    return List.of(
        session
            .get()
            .column(schema)
            .orElseThrow(() -> new UsageException("a session of an expression needs --order")));
  }

  private final class Rows extends ArrangingStage {
    private final GroupKeys keys;

    Rows(Schema schema, GroupKeys keys) {
      super(schema);
      this.keys = keys;
    }

    @Override
    public RowKey key() {
      return keys.groups();
    }

    @Override
    protected RowKey uses() {
      return keys.both();
    }

    @Override
    protected boolean picksRows() {
      return first != null;
    }

    @Override
    public String describe() {
      return "Group " + keys.describe();
    }

    @Override
    public Pushdown pushdown(int input, BitSet columns) {
      return !picksRows() || keys.keepWholeGroups(schema(), columns, List.of())
          ? Pushdown.MOVE
          : Pushdown.NEVER;
    }

    @Override
    protected Job arrange(Planning planning, Source source, Sink sink) throws IOException {
      InputKeys typing = planning.keysOf(source.table());
      GroupKeys typed = new GroupKeys(keyIn(source, by), keyIn(source, order), first).typed(typing);
      RowKey key = sink.output().sortKey(typed.groups());
      RowFormat format = sink.output().rows(key, Partitioning.RANGE);
      return typed.job(
          typed
              .shuffle(
                  planning,
                  settled(source, typing, sink),
                  StableKeyer.of(key, typed.within(), format.encoders()),
                  key,
                  RecordStage.NONE)
              .then(WritePartition.Work.through(typed.firstRows(key))),
          format);
    }
  }
}
