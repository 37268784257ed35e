package dev.joist.plan.operator.rows;

import dev.joist.core.expression.Expression;
import dev.joist.plan.binding.Plan;
import dev.joist.plan.binding.PlanBinder;
import dev.joist.plan.logical.Node;
import dev.joist.schema.Schema;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;

/** The rows with a computed column: a new last one, or in place of one of that name. */
public record Add(Plan input, Expression.Named column) implements Plan.Unary {
  @Override
  public List<String> references(int input, List<String> later) {
    return Stream.concat(
            column.expression().columns().stream(),
            later.stream()
                .filter(name -> !Schema.normal(name).equals(Schema.normal(column.name()))))
        .toList();
  }

  @Override
  public Node bind(PlanBinder binder) throws IOException {
    Node rows = binder.bind(input);
    ComputeColumn step = ComputeColumn.of(rows.schema(), column);
    return rows.through(
        step, step.after(rows.schema()), "Compute " + column.name() + " = " + column.expression());
  }
}
