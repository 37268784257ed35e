package dev.joist.plan.logical;

import dev.joist.schema.Schema;
import dev.joist.source.step.RowStep;
import dev.joist.source.step.StepSequence;
import java.util.List;

/** The rows that pass some conditions. An earlier one may guard a later one against failing. */
public record Filter(List<Conjunct> conditions, Schema schema) implements RowOperation {
  public Filter {
    conditions = conditions.stream().distinct().toList();
  }

  /** A node's rows that pass the conditions: the node itself, if there are none. */
  public static Node over(Node input, List<Conjunct> conditions) {
    return conditions.isEmpty() ? input : input.then(new Filter(conditions, input.schema()));
  }

  @Override
  public RowStep step() {
    return new StepSequence(
        conditions.stream().flatMap(each -> each.rowStep(schema).stream()).toList());
  }

  @Override
  public String describe() {
    return "Filter " + Conjunct.describe(conditions, schema);
  }

  @Override
  public int sourceOf(int input, int column) {
    return column;
  }

  @Override
  public Operation inStep(String name) {
    return new Filter(conditions.stream().map(each -> each.inStep(name)).toList(), schema);
  }
}
