package dev.joist.plan.operator.group;

import dev.joist.core.key.ValueParser;
import dev.joist.core.row.ValueKeys;
import dev.joist.plan.binding.Plan;
import dev.joist.plan.binding.PlanBinder;
import dev.joist.plan.logical.Node;
import dev.joist.schema.EventTime;
import dev.joist.schema.KeyColumn;
import dev.joist.schema.Schema;
import java.io.IOException;
import java.util.List;

/**
 * Each different row once: the groups of all columns. Values that have no order go by their text.
 */
public record Distinct(Plan input) implements Plan.Unary {
  @Override
  public Node bind(PlanBinder binder) throws IOException {
    Node rows = binder.bind(input);
    Schema schema = rows.schema();
    List<KeyColumn> all =
        schema.columns().stream()
            .filter(column -> !EventTime.isHidden(column))
            .map(
                column ->
                    new KeyColumn(
                        column.name(),
                        ValueKeys.parserOf(column.type()) == null ? ValueParser.TEXT : null,
                        false))
            .toList();
    return all.isEmpty()
        ? rows
        : AggregateStage.over(rows, GroupKeys.of(schema, all, List.of(), null), List.of());
  }
}
