package dev.joist.plan.operator.rows;

import dev.joist.core.expression.Expression;
import dev.joist.core.row.ColumnType;
import dev.joist.plan.binding.Plan;
import dev.joist.plan.binding.PlanBinder;
import dev.joist.plan.logical.Node;
import dev.joist.schema.Schema;
import dev.joist.source.step.RowStep;
import dev.joist.source.step.Unnest;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;

/**
 * The rows with a computed column: a new last one, or in place of one of that name. {@code NAME =
 * unnest(EXPR)} gives a row for each element.
 */
public record Add(Plan input, Expression.Named column) implements Plan.Unary {
  /** One of the steps that do it, and the schema after that. */
  record Part(RowStep step, Schema after, String description) {}

  @Override
  public List<String> references(int input, List<String> later) {
    return Stream.concat(
            column.expression().columns().stream(),
            later.stream().filter(name -> !gives(column, name)))
        .toList();
  }

  /** Whether a name is that of a computed column, or of a member of its elements. */
  static boolean gives(Expression.Named column, String name) {
    String own = Schema.normal(column.name());
    return Schema.normal(name).equals(own)
        || (column.unnested().isPresent() && Schema.normal(name).startsWith(own + "."));
  }

  @Override
  public Node bind(PlanBinder binder) throws IOException {
    Node rows = binder.bind(input);
    for (Part part : parts(rows.schema(), column)) {
      rows = rows.through(part.step(), part.after(), part.description());
    }
    return rows;
  }

  static List<Part> parts(Schema schema, Expression.Named column) {
    Expression.Named list = column.unnested().orElse(null);
    if (list == null) {
      return List.of(computing(schema, column));
    }
    // A column that is unnested where it is may be named by its number.
    String name =
        list.isIdentity() && schema.find(list.name()).isPresent()
            ? schema.names().get(schema.indexOf(list.name()))
            : list.name();
    boolean isList =
        list.isIdentity()
            && schema.find(name).stream()
                .anyMatch(place -> schema.types().get(place) instanceof ColumnType.ListOf);
    if (isList) {
      return List.of(unnesting(schema, schema.indexOf(name)));
    }
    Part computed = computing(schema, new Expression.Named(name, list.expression().asList()));
    return List.of(computed, unnesting(computed.after(), computed.step().computes()));
  }

  private static Part computing(Schema schema, Expression.Named column) {
    ComputeColumn step = ComputeColumn.of(schema, column);
    return new Part(
        step, step.after(schema), "Compute " + column.name() + " = " + column.expression());
  }

  private static Part unnesting(Schema schema, int place) {
    Unnest step = Unnest.of(schema, place);
    return new Part(step, step.after(schema), "Unnest " + schema.names().get(place));
  }
}
