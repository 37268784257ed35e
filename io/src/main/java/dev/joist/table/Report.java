package dev.joist.table;

import dev.joist.plan.execution.JobRun;
import dev.joist.plan.execution.Summary;
import java.util.List;
import java.util.function.ToLongFunction;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * What a {@link Session} has done, or would do.
 *
 * @param lines for a person: the runner, the plan and its reasons, the output and the counts of
 *     each job
 * @param rowsIn the rows that were read from the inputs, whatever became of them
 * @param rowsOut the rows that were published, in all outputs
 * @param rejected the bad rows that were set aside
 * @param merged what its merges have done to the published rows; null if there are none
 * @param jobs in the order in which they ran
 */
public record Report(
    List<Line> lines,
    List<String> notes,
    long rowsIn,
    long rowsOut,
    long rejected,
    @Nullable Merged merged,
    List<Job> jobs) {
  /** A line of a summary, under a label such as {@code plan} or {@code rows}. */
  public record Line(String label, String text) {}

  /**
   * The counts of a {@link Table#merge}.
   *
   * @param stale the changes that were older than the base's row, and so did nothing
   */
  public record Merged(long inserted, long updated, long deleted, long stale) {}

  /**
   * One job. Its counts are 0 unless it has ended.
   *
   * @param title what it does to its input, as in "sorted by id"
   * @param step the name of its table, if that has {@linkplain Table#named one}
   * @param after the jobs whose results it read, by their numbers from 1
   * @param published whether its rows are an output that has been published
   * @param plan what it does and why, a sentence an item
   * @param parts the files, or the pieces of one file, that it wrote
   * @param partBytes the size of each in order or, past 64 parts, of the largest among each run of
   *     neighbours
   */
  public record Job(
      String title,
      @Nullable String step,
      List<Integer> after,
      String output,
      boolean published,
      long rowsIn,
      long rowsOut,
      long bytesOut,
      double seconds,
      List<String> plan,
      int parts,
      List<Long> partBytes) {
    public boolean hasEnded() {
      return seconds > 0;
    }
  }

  static Report of(Summary summary, List<String> notes, UnaryOperator<String> inUsersTerms) {
    List<JobRun> runs = summary.jobs();
    return new Report(
        summary.lines().stream()
            .map(line -> new Line(line.getKey(), inUsersTerms.apply(line.getValue())))
            .toList(),
        notes.stream().distinct().map(inUsersTerms).toList(),
        sum(runs, JobRun.Counts::readFromInputs),
        sum(summary.outputs(), JobRun.Counts::written),
        sum(runs, JobRun.Counts::rejected),
        summary
            .merged()
            .map(all -> new Merged(all.inserted(), all.updated(), all.deleted(), all.stale()))
            .orElse(null),
        runs.stream()
            .map(
                run ->
                    new Job(
                        inUsersTerms.apply(run.outline().title()),
                        run.outline().step(),
                        run.inputs().stream().map(input -> runs.indexOf(input) + 1).toList(),
                        run.outline().output(),
                        summary.outputs().contains(run),
                        run.counts().read(),
                        run.counts().written(),
                        run.counts().bytes(),
                        run.counts().seconds(),
                        run.outline().plan().stream().map(inUsersTerms).toList(),
                        run.parts().count(),
                        run.parts().bytes()))
            .toList());
  }

  private static long sum(List<JobRun> runs, ToLongFunction<JobRun.Counts> count) {
    return runs.stream().map(JobRun::counts).mapToLong(count).sum();
  }

  /** The sentences of the plan. */
  public List<String> plan() {
    return lines.stream().filter(line -> line.label().equals("plan")).map(Line::text).toList();
  }
}
