package dev.joist.table;

import static dev.joist.Wording.mark;

import dev.joist.UsageException;
import dev.joist.core.expression.Expression;
import dev.joist.options.Absent;
import dev.joist.options.NewColumns;
import dev.joist.plan.binding.Plan;
import dev.joist.plan.operator.change.Merge;
import dev.joist.plan.operator.change.MergeRules;
import dev.joist.schema.KeyColumn;
import java.util.List;

/**
 * Rows that replace, update or delete those of their key in another table. It is immutable.
 *
 * <pre>{@code
 * Changes log =
 *     Changes.of(Table.read("log.jsonl"))
 *         .orderBy("seq")
 *         .deleteIf("op = 'D'")
 *         .withAbsent(Absent.KEEP);
 * Table today = Table.read("users").merge(log, "id");
 * }</pre>
 */
public final class Changes {
  private final List<Plan> tables;
  private final MergeRules rules;

  private Changes(List<Plan> tables, MergeRules rules) {
    this.tables = tables;
    this.rules = rules;
  }

  /** For each key, the last row of the last table that has it wins. */
  public static Changes of(List<Table> tables) {
    return new Changes(tables.stream().map(table -> table.plan).toList(), MergeRules.DEFAULT);
  }

  public static Changes of(Table table) {
    return of(List.of(table));
  }

  /**
   * Ranks a key's changes by these columns first. If the base has them too, its row competes, so a
   * stale change loses.
   */
  public Changes orderBy(String... key) {
    return new Changes(tables, rules.withOrder(Table.key(key)));
  }

  /** A change for which this SQL expression is true removes its key. */
  public Changes deleteIf(String expression) {
    return new Changes(tables, rules.withDeleteIf(Expression.parse(expression)));
  }

  /**
   * What becomes of a column that the base lacks. Unless this is said, it is an error. One that
   * {@link #orderBy} or {@link #deleteIf} names, or that {@link Table#diff} made, is always left
   * out.
   */
  public Changes withNewColumns(NewColumns choice) {
    return new Changes(tables, rules.withNewColumns(choice));
  }

  /**
   * What a change means by a column, or a JSON field, that it does not have. Unless this is said,
   * it is an error wherever the two meanings would give different rows.
   */
  public Changes withAbsent(Absent meaning) {
    return new Changes(tables, rules.withAbsent(meaning));
  }

  /**
   * Has the base keep every version of a key, as a slowly changing dimension of type 2. A change
   * closes the open version, whose {@code to} is missing, at its own value of {@link #orderBy}, and
   * opens a new one {@code from} then unless it deletes.
   */
  public Changes withHistory(String from, String to) {
    return new Changes(tables, rules.withHistory(new MergeRules.History(from, to)));
  }

  /** The same, with the two columns joined by a comma. */
  public Changes withHistory(String columns) {
    List<KeyColumn> both = Table.key(columns);
    if (both.size() != 2
        || both.stream().anyMatch(each -> each.type() != null || each.descending())) {
      throw new UsageException(
          mark("--history takes two columns, as in valid_from,valid_to, not '") + columns + "'");
    }
    return withHistory(both.get(0).column(), both.get(1).column());
  }

  Plan appliedTo(Plan base, List<KeyColumn> key) {
    return new Merge(base, tables, key, rules);
  }
}
