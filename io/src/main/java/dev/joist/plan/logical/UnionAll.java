package dev.joist.plan.logical;

import dev.joist.schema.Schema;
import java.util.BitSet;
import java.util.List;

/**
 * The rows of each input in turn. All inputs have its columns. It takes no job of its own: the job
 * that wants its rows reads the inputs as one table.
 */
public record UnionAll(Schema schema) implements Operation {
  @Override
  public String describe() {
    return "Union";
  }

  @Override
  public int sourceOf(int input, int column) {
    return column;
  }

  @Override
  public Pushdown pushdown(int input, BitSet columns) {
    return Pushdown.MOVE_TO_ALL;
  }

  @Override
  public boolean keepsEveryRow() {
    return true;
  }

  @Override
  public double rows(List<Double> inputs) {
    return inputs.stream().mapToDouble(Double::doubleValue).sum();
  }
}
