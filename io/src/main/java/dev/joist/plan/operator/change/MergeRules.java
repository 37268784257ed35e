package dev.joist.plan.operator.change;

import dev.joist.core.expression.Expression;
import dev.joist.options.Absent;
import dev.joist.options.NewColumns;
import dev.joist.schema.KeyColumn;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the rows of a merge's changes mean.
 *
 * @param order what ranks a key's changes, before their order in the input
 * @param deleteIf what makes a change a deletion; null for nothing
 * @param newColumns null makes a column that the base lacks an error
 * @param absent null makes it an error wherever the choice would matter
 * @param history null if the base has one row for a key
 */
public record MergeRules(
    List<KeyColumn> order,
    @Nullable Expression deleteIf,
    @Nullable NewColumns newColumns,
    @Nullable Absent absent,
    @Nullable History history) {
  /** The columns of a base that keeps every version of a key, which say when each was current. */
  public record History(String from, String to) {}

  /** The last change of a key wins, and none deletes. */
  public static final MergeRules DEFAULT = new MergeRules(List.of(), null, null, null, null);

  public MergeRules withOrder(List<KeyColumn> value) {
    return new MergeRules(value, deleteIf, newColumns, absent, history);
  }

  public MergeRules withDeleteIf(Expression value) {
    return new MergeRules(order, value, newColumns, absent, history);
  }

  public MergeRules withNewColumns(NewColumns value) {
    return new MergeRules(order, deleteIf, value, absent, history);
  }

  public MergeRules withAbsent(Absent value) {
    return new MergeRules(order, deleteIf, newColumns, value, history);
  }

  public MergeRules withHistory(History value) {
    return new MergeRules(order, deleteIf, newColumns, absent, value);
  }

  /** The columns that tell a deletion. */
  List<String> deletionColumns() {
    return deleteIf == null ? List.of() : deleteIf.columns();
  }

  /** The columns that rank changes or tell a deletion. */
  List<String> controlColumns() {
    return KeyColumn.names(order, deletionColumns());
  }
}
