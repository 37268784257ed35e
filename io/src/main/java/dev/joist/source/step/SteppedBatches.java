package dev.joist.source.step;

import dev.joist.core.batch.Batch;
import dev.joist.core.block.Tally;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A file's batches after its steps. Each {@link Unnest} among those starts batches of its own. */
public final class SteppedBatches {
  /** Gives the file's next batch, or null at its end. */
  @FunctionalInterface
  public interface Input {
    @Nullable Batch next() throws IOException;
  }

  private final Input input;
  private final List<ElementBatches> unnests = new ArrayList<>();

  /** The steps before the first unnest, and those after each. */
  private final List<RowStep.Worker> runs = new ArrayList<>();

  private long filtered;

  /** Where in the file the current batch of the input starts, and where it ends, in rows. */
  private long firstRow;

  private long endRow;

  /**
   * Starts the steps.
   *
   * @param ordered whether the input's positions only rise, and all those above the first are its
   *     own. Each element then gets its own position, and otherwise that of its list's row
   */
  public SteppedBatches(Input input, List<RowStep> steps, boolean ordered) {
    this.input = input;
    int start = 0;
    for (int i = 0; i < steps.size(); i++) {
      if (steps.get(i) instanceof Unnest unnest) {
        runs.add(new StepSequence(steps.subList(start, i)).start());
        unnests.add(new ElementBatches(unnest, ordered));
        start = i + 1;
      }
    }
    runs.add(new StepSequence(steps.subList(start, steps.size())).start());
  }

  /** The next batch, in which no row need be selected; null at the end. */
  public @Nullable Batch next() throws IOException {
    return after(unnests.size());
  }

  private @Nullable Batch after(int run) throws IOException {
    Batch batch = run == 0 ? read() : elements(run - 1);
    if (batch != null) {
      if (batch.selection().count() > 0) {
        runs.get(run).apply(batch);
      }
      filtered += batch.size() - batch.selection().count() - batch.failureCount();
    }
    return batch;
  }

  private @Nullable Batch read() throws IOException {
    firstRow = endRow;
    Batch batch = input.next();
    endRow += batch == null ? 0 : batch.size();
    return batch;
  }

  private @Nullable Batch elements(int unnest) throws IOException {
    ElementBatches elements = unnests.get(unnest);
    if (elements.isExhausted()) {
      Batch lists = after(unnest);
      if (lists == null) {
        return null;
      }
      elements.start(lists);
    }
    return elements.next();
  }

  /** The row of the input's current batch that a row of the current batch came from. */
  public int origin(int row) {
    int origin = row;
    for (int i = unnests.size() - 1; i >= 0; i--) {
      origin = unnests.get(i).parentOf(origin);
    }
    return origin;
  }

  /** The same, counted through all batches of the input. */
  public long originNumber(int row) {
    return firstRow + origin(row);
  }

  /** The rows that the steps have left out. */
  public long filtered() {
    return filtered + emptyLists();
  }

  private long emptyLists() {
    return unnests.stream().mapToLong(ElementBatches::emptyLists).sum();
  }

  /** The rows that lists have given beyond one each. */
  public long gained() {
    return unnests.stream().mapToLong(ElementBatches::gained).sum();
  }

  /** See {@link RowStep.Worker#report}. */
  public void report(Tally tally) {
    runs.forEach(run -> run.report(tally));
    if (!unnests.isEmpty()) {
      tally.add(KeepRows.leftOutBy(KeepRows.UNNEST), emptyLists());
    }
  }
}
