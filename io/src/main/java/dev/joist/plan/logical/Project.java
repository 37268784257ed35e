package dev.joist.plan.logical;

import dev.joist.schema.Projection;
import dev.joist.schema.Schema;
import dev.joist.source.step.Rearrange;
import dev.joist.source.step.RowStep;

/** Some columns, perhaps under new names. */
public record Project(Projection projection, Schema schema) implements RowOperation {
  static Project of(Schema input, Projection projection) {
    return new Project(projection, projection.appliedTo(input));
  }

  @Override
  public RowStep step() {
    return new Rearrange(projection.sources());
  }

  @Override
  public String describe() {
    return "Select " + projection.describe();
  }

  @Override
  public int sourceOf(int input, int column) {
    return column < projection.sources().size() ? projection.sources().get(column) : -1;
  }

  @Override
  public boolean keepsEveryRow() {
    return true;
  }
}
