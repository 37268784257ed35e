package dev.joist.plan.logical;

import dev.joist.schema.RowKey;
import dev.joist.source.step.RowStep;
import java.util.BitSet;
import java.util.List;

/** An operation on each row by itself. It takes no job of its own, but runs within another's. */
public sealed interface RowOperation extends Operation permits Filter, Project, Transform {
  /** What does it to the rows of a job. */
  RowStep step();

  @Override
  default Pushdown pushdown(int input, BitSet columns) {
    return Pushdown.MOVE;
  }

  @Override
  default RowKey key(List<Node> inputs) {
    RowKey key = inputs.get(0).key();
    return key.columns().stream().allMatch(column -> sourceOf(0, column) == column)
        ? key
        : RowKey.NONE;
  }
}
