package dev.joist.source.step;

import dev.joist.core.block.Tally;
import dev.joist.core.row.Row;
import dev.joist.format.Needs;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Steps that move no column, one after another as one step. */
public record StepSequence(List<RowStep> steps) implements RowStep {
  @Override
  public Worker start() {
    Worker[] workers = steps.stream().map(RowStep::start).toArray(Worker[]::new);
    return workers.length == 1
        ? workers[0]
        : new Worker() {
          @Override
          public @Nullable Row apply(Row row, long position) {
            Row passed = row;
            for (int i = 0; i < workers.length && passed != null; i++) {
              passed = workers[i].apply(passed, position);
            }
            return passed;
          }

          @Override
          public void report(Tally tally) {
            for (Worker worker : workers) {
              worker.report(tally);
            }
          }
        };
  }

  @Override
  public BitSet needs(BitSet wanted) {
    return RowStep.needs(steps, wanted);
  }

  @Override
  public boolean filters() {
    return steps.stream().anyMatch(RowStep::filters);
  }

  @Override
  public List<Needs.Bound> bounds() {
    return steps.stream().flatMap(step -> step.bounds().stream()).toList();
  }
}
