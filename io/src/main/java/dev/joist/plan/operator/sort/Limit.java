package dev.joist.plan.operator.sort;

import static dev.joist.Wording.mark;

import dev.joist.UsageException;
import dev.joist.plan.binding.Plan;
import dev.joist.plan.binding.PlanBinder;
import dev.joist.plan.logical.Node;
import dev.joist.plan.physical.CopyStage;
import java.io.IOException;
import java.util.List;

/** The first rows. */
public record Limit(Plan input, long rows) implements Plan.Unary {
  public Limit {
    if (rows < 0) {
      throw new UsageException(mark("--limit must be 0 or more"));
    }
  }

  @Override
  public Node bind(PlanBinder binder) throws IOException {
    Node all = binder.bind(input);
    // Only the job that writes the output has a use for a key.
    return all.operation() instanceof CopyStage
        ? all.withInputs(List.of(limited(all.input())))
        : limited(all);
  }

  private Node limited(Node all) {
    return all.then(new LimitStage(all, rows));
  }
}
