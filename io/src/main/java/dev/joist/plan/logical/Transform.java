package dev.joist.plan.logical;

import dev.joist.schema.Schema;
import dev.joist.source.step.RowStep;

/**
 * A computed column, a change of types, or any other {@link RowStep} that rules cannot see into.
 */
public record Transform(RowStep step, Schema schema, String describe) implements RowOperation {
  @Override
  public int sourceOf(int input, int column) {
    return step.sourceOf(column);
  }

  @Override
  public boolean keepsEveryRow() {
    return !step.filters();
  }

  @Override
  public Operation inStep(String name) {
    return new Transform(step.inStep(name), schema, describe);
  }
}
