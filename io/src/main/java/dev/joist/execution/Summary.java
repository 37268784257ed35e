package dev.joist.execution;

import dev.joist.Quantities;
import dev.joist.commit.Publication;
import dev.joist.engine.Counters;
import dev.joist.engine.Engine;
import dev.joist.planner.Finisher;
import dev.joist.planner.Job;
import dev.joist.planner.Planned;
import dev.joist.planner.Source;
import dev.joist.scan.KeepRows;
import dev.joist.scan.Reading;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The few labelled lines that tell what a plan did or would do, and its totals. */
public final class Summary {
  private final List<Map.Entry<String, String>> lines = new ArrayList<>();
  private final List<String> titles = new ArrayList<>();
  private Map.@Nullable Entry<String, String> latestRunner;
  private long rowsIn;
  private long rowsOut;
  private long rejected;

  void add(String label, String text) {
    lines.add(Map.entry(label, text));
  }

  void plan(Planned planned, Engine engine, List<Job> before) {
    beginPass(planned.job().title());
    Map.Entry<String, String> runner = Map.entry("runner", engine.describe());
    if (!runner.equals(latestRunner)) {
      lines.add(runner);
    }
    latestRunner = runner;
    sentences(planned, before).forEach(line -> add("plan", line));
    add("output", planned.description());
  }

  /** What a job will do and why, after what those in the same pipeline will. */
  static List<String> sentences(Planned planned, List<Job> before) {
    return Stream.concat(
            Stream.concat(before.stream(), Stream.of(planned.job()))
                .flatMap(job -> job.plan().stream()),
            Writing.explain(planned).stream())
        .toList();
  }

  /** Where there are several jobs, each gets a heading. */
  private void beginPass(String title) {
    titles.add(title);
    if (titles.size() == 2) {
      lines.add(0, Map.entry("pass 1", titles.get(0)));
    }
    if (titles.size() > 1) {
      add("pass " + titles.size(), title);
    }
  }

  /** The name of the rejects is null unless there is a reason to give it. */
  void count(Job job, Counters counters, @Nullable String rejects) {
    long in = 0;
    long empty = 0;
    long filtered = counters.get(Finisher.DROPPED);
    for (Source input : job.inputs()) {
      long left = counters.get(Reading.filtered(input.number()));
      long read =
          counters.get(Reading.rowsIn(input.number()))
              + left
              + counters.get(Reading.rejected(input.number()));
      in += read;
      empty += counters.get(Reading.empty(input.number()));
      filtered += left;
      rowsIn += input.kind() == Source.Kind.INPUT ? read : 0;
    }
    long setAside = Guards.rejected(counters.values());
    rejected += setAside;
    rowsOut = counters.get(Publication.ROWS);
    add(
        "rows",
        String.format(
            Locale.ROOT,
            "%,d in, %s%s%,d out (%s)",
            in,
            filtered == 0
                ? ""
                : String.format(Locale.ROOT, "%,d left out%s, ", filtered, causes(counters)),
            rejects == null
                ? ""
                : String.format(Locale.ROOT, "%,d rejected (see %s), ", setAside, rejects),
            rowsOut,
            Quantities.bytes((double) counters.get(Publication.BYTES))));
    emptyRows(empty).ifPresent(line -> add("rows", line));
  }

  static Optional<String> emptyRows(long count) {
    return count == 0
        ? Optional.empty()
        : Optional.of(
            String.format(
                Locale.ROOT,
                "%,d empty %s passed over; --keep-empty reads such rows as missing values",
                count,
                count == 1 ? "row" : "rows"));
  }

  /** Each line's label and text. */
  public List<Map.Entry<String, String>> lines() {
    return lines;
  }

  /** The rows that were read from the plan's own inputs, whatever became of them. */
  public long rowsIn() {
    return rowsIn;
  }

  /** The rows that the latest job wrote. */
  public long rowsOut() {
    return rowsOut;
  }

  public long rejected() {
    return rejected;
  }

  private static String causes(Counters counters) {
    List<String> options =
        KeepRows.OPTIONS.stream()
            .filter(option -> counters.get(KeepRows.leftOutBy(option)) > 0)
            .toList();
    return options.isEmpty() ? "" : " by " + String.join(" and ", options);
  }
}
