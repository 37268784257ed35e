package dev.joist.plan.operator.group;

import dev.joist.core.expression.Expression;
import dev.joist.core.expression.Formula;
import dev.joist.core.row.ColumnType;
import dev.joist.plan.logical.Node;
import dev.joist.plan.operator.rows.ComputeColumn;
import dev.joist.schema.Column;
import dev.joist.schema.KeyColumn;
import dev.joist.schema.RowKey;
import dev.joist.schema.Schema;
import dev.joist.schema.SchemaScope;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Finds the arguments of calls among the columns of some rows, and computes those that are not. */
final class Arguments {
  private final Schema input;
  private Node rows;

  Arguments(Node input) {
    this.input = input.schema();
    this.rows = input;
  }

  /** The input, with all columns that have been computed so far. */
  Node rows() {
    return rows;
  }

  /**
   * An argument's column, with the type that was asked for, if any. An expression is not computed
   * for the rows that the filter leaves out, where it might fail.
   */
  RowKey.Field field(String argument, @Nullable String filter) {
    String guarded =
        filter == null ? argument : "case when %s then %s end".formatted(filter, argument);
    Optional<KeyColumn> named = Call.column(argument, input);
    int index =
        named.isPresent()
            ? input.indexOf(named.get().column())
            : add(ComputeColumn.appended(rows.schema(), argument, Expression.parse(guarded)));
    return new RowKey.Field(
        index, rows.schema().columns().get(index), named.map(KeyColumn::type).orElse(null), false);
  }

  /** The place of a column that says whether a condition holds. */
  int condition(String text) {
    Formula formula = Expression.parse(text).bindCondition(new SchemaScope(input));
    return add(
        new ComputeColumn(
            formula,
            rows.schema().columns().size(),
            Column.of("where " + text, ColumnType.Plain.BOOLEAN)));
  }

  private int add(ComputeColumn step) {
    rows = rows.through(step, step.after(rows.schema()), "Compute " + step.column().name());
    return step.place();
  }
}
