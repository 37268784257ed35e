package dev.joist.plan.operator.change;

import static dev.joist.Wording.mark;

import dev.joist.UsageException;
import dev.joist.schema.EventTime;
import dev.joist.schema.KeyColumn;
import dev.joist.schema.RowKey;
import dev.joist.schema.Schema;
import dev.joist.source.step.RowStep;
import java.io.Serializable;
import java.util.BitSet;
import java.util.List;

/**
 * The places of the columns between whose values a version of a key was the current one.
 *
 * @param to missing in the open version
 */
record HistoryColumns(int from, int to) implements Serializable {
  /** Finds them in the base, and refuses a merge that cannot keep a history. */
  static HistoryColumns of(
      MergeRules.History names, Schema base, List<Schema> logs, RowKey key, List<KeyColumn> order) {
    if (order.size() != 1 || order.get(0).descending()) {
      throw new UsageException(
          mark(
              "--history needs an --order of one ascending column, which says when a change was made"));
    }
    HistoryColumns columns =
        new HistoryColumns(base.indexOf(names.from()), base.indexOf(names.to()));
    if (columns.from == columns.to
        || key.columns().get(columns.from)
        || key.columns().get(columns.to)) {
      throw new UsageException(
          mark("--history needs two different columns, neither of which is in the key"));
    }
    for (Schema log : logs) {
      List<Integer> places = Alignment.places(base, log);
      for (int column : List.of(columns.from, columns.to)) {
        if (places.get(column) >= 0) {
          throw new UsageException(
              mark("%s has the column '%s', which --history fills from --order; rename it, or leave it out")
                  .formatted(log.name(), base.names().get(column)));
        }
      }
    }
    return columns;
  }

  /** The columns in which a change must differ from the open version to make a new one. */
  BitSet compared(Schema schema, RowKey key, KeyColumn order) {
    BitSet compared = schema.all();
    compared.andNot(RowStep.union(key.columns(), EventTime.columns(schema)));
    compared.clear(from);
    compared.clear(to);
    schema.find(order.column()).ifPresent(compared::clear);
    return compared;
  }
}
