package dev.joist.source.step;

import dev.joist.core.batch.Batch;
import dev.joist.core.block.Tally;
import dev.joist.format.Needs;
import java.util.BitSet;
import java.util.List;

/** Steps, one after another as one step. A plan may hold it only if they move no column. */
public record StepSequence(List<RowStep> steps) implements RowStep {
  @Override
  public Worker start() {
    Worker[] workers = steps.stream().map(RowStep::start).toArray(Worker[]::new);
    return workers.length == 1
        ? workers[0]
        : new Worker() {
          @Override
          public void apply(Batch batch) {
            for (int i = 0; i < workers.length && batch.selection().count() > 0; i++) {
              workers[i].apply(batch);
            }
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
  public BitSet needs(BitSet required) {
    return RowStep.needs(steps, required);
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
