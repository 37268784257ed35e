package dev.joist.plan.execution;

import static dev.joist.Wording.mark;

import dev.joist.Quantities;
import dev.joist.engine.Counters;
import dev.joist.plan.operator.change.MergeCounts;
import dev.joist.plan.physical.Concatenation;
import dev.joist.plan.physical.Job;
import dev.joist.plan.physical.OutputJob;
import dev.joist.plan.physical.ResultEncoder;
import dev.joist.plan.physical.Source;
import dev.joist.sink.PartSizes;
import dev.joist.sink.Publication;
import dev.joist.source.read.Reading;
import dev.joist.source.step.KeepRows;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What one job is to do and, once it has ended, what it counted. */
public final class JobRun {
  /**
   * A job in words.
   *
   * @param title what it does to its input, as in "sorted by id"
   * @param plan what it will do and why, a sentence an item
   */
  public record Outline(String title, @Nullable String step, List<String> plan, String output) {
    static Outline of(@Nullable String step, OutputJob planned) {
      return of(step, planned.job(), planned);
    }

    /** The last is null for a job whose rows go to later ones. */
    static Outline of(@Nullable String step, Job job, @Nullable OutputJob planned) {
      return new Outline(
          job.title(),
          step,
          Stream.concat(
                  job.plan().stream(),
                  Optional.ofNullable(planned).flatMap(Writing::explain).stream())
              .toList(),
          planned == null ? TemporaryDataset.DESCRIPTION : planned.description());
    }
  }

  /**
   * What a job has counted.
   *
   * @param read the rows that it read, whatever became of them
   * @param readFromInputs those among them that no earlier job wrote
   */
  public record Counts(
      long read, long readFromInputs, long written, long bytes, long rejected, double seconds) {
    static final Counts NONE = new Counts(0, 0, 0, 0, 0, 0);
  }

  private final Outline outline;
  private final String runner;
  private final List<JobRun> inputs;
  private final List<Map.Entry<String, String>> results = new ArrayList<>();
  private final List<String> notes = new ArrayList<>();
  private final long start = System.nanoTime();
  private Counts counts = Counts.NONE;
  private PartSizes parts = PartSizes.NONE;
  private @Nullable Counters merged;

  JobRun(Outline outline, String runner) {
    this(outline, runner, List.of());
  }

  JobRun(Outline outline, String runner, List<JobRun> inputs) {
    this.outline = outline;
    this.runner = runner;
    this.inputs = inputs;
  }

  public Outline outline() {
    return outline;
  }

  String runner() {
    return runner;
  }

  /** The jobs whose results it read. */
  public List<JobRun> inputs() {
    return inputs;
  }

  public Counts counts() {
    return counts;
  }

  public PartSizes parts() {
    return parts;
  }

  /** Its counters, if it has merged. */
  Optional<Counters> merged() {
    return Optional.ofNullable(merged);
  }

  /** The labelled lines that tell how it went. */
  List<Map.Entry<String, String>> results() {
    return results;
  }

  void add(String label, String text) {
    results.add(Map.entry(label, text));
  }

  List<String> notes() {
    return notes;
  }

  void note(List<String> found) {
    notes.addAll(found);
  }

  /** Takes the counters of the job, which has succeeded and may have published {@code rejects}. */
  void end(Job job, Counters counters, boolean publishedRejects, @Nullable String rejects) {
    long read = 0;
    long fromInputs = 0;
    long empty = 0;
    long gained = 0;
    long filtered = counters.get(ResultEncoder.DROPPED);
    for (Source input : job.inputs()) {
      long left = counters.get(Reading.filtered(input.number()));
      long own =
          counters.get(Reading.rowsIn(input.number()))
              + left
              + counters.get(Reading.rejected(input.number()))
              - counters.get(Reading.gained(input.number()));
      gained += counters.get(Reading.gained(input.number()));
      read += own;
      empty += counters.get(Reading.empty(input.number()));
      filtered += left;
      fromInputs += input.kind() == Source.Kind.INPUT ? own : 0;
    }
    parts = PartSizes.of(counters);
    counts =
        new Counts(
            read,
            fromInputs - counters.get(Concatenation.EARLIER_ROWS),
            counters.get(Publication.ROWS),
            counters.get(Publication.BYTES),
            CommitGuards.rejected(counters.values()),
            (System.nanoTime() - start) / 1e9);
    add(
        "rows",
        String.format(
            Locale.ROOT,
            "%,d in, %s%s%s%,d out (%s)",
            read,
            gained == 0 ? "" : String.format(Locale.ROOT, "%,d more from lists, ", gained),
            filtered == 0
                ? ""
                : String.format(Locale.ROOT, "%,d left out%s, ", filtered, causes(counters)),
            publishedRejects || counts.rejected > 0
                ? String.format(Locale.ROOT, "%,d rejected (see %s), ", counts.rejected, rejects)
                : "",
            counts.written,
            Quantities.bytes((double) counts.bytes)));
    emptyRows(empty).ifPresent(line -> add("rows", line));
    if (MergeCounts.areIn(counters)) {
      merged = counters;
      add("merged", new MergeCounts().add(counters).describe());
    }
  }

  static Optional<String> emptyRows(long count) {
    return count == 0
        ? Optional.empty()
        : Optional.of(
            String.format(
                Locale.ROOT,
                mark("%,d empty %s passed over; --keep-empty reads such rows as missing values"),
                count,
                count == 1 ? "row" : "rows"));
  }

  private static String causes(Counters counters) {
    List<String> options =
        KeepRows.OPTIONS.stream()
            .filter(option -> counters.get(KeepRows.leftOutBy(option)) > 0)
            .toList();
    return options.isEmpty() ? "" : " by " + mark(String.join(" and ", options));
  }
}
