package dev.joist.plan.logical;

import dev.joist.schema.RowKey;
import dev.joist.schema.Schema;
import java.util.List;

/**
 * Rows that several steps use. They are computed once and kept, so no rule moves anything through
 * this node.
 *
 * @param number tells it from the plan's other ones, from 1
 * @param whole whether all columns are kept, since some of its users are not yet known
 */
public record Shared(int number, Schema schema, boolean whole) implements Operation {
  @Override
  public String describe() {
    return "Shared " + number;
  }

  @Override
  public int sourceOf(int input, int column) {
    return column;
  }

  @Override
  public RowKey key(List<Node> inputs) {
    return inputs.get(0).key();
  }
}
