package dev.joist.plan.execution;

import dev.joist.engine.Counters;
import dev.joist.plan.operator.change.MergeCounts;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The jobs that a plan has run or would run, without those of attempts that were given up. */
public final class Summary {
  private final List<JobRun> jobs = new ArrayList<>();
  private final List<JobRun> outputs = new ArrayList<>();
  private final Set<String> notes = new LinkedHashSet<>();

  /** How many of the jobs led to outputs that are published. */
  private int settled;

  void begin(JobRun job) {
    jobs.add(job);
  }

  /** Says that the latest job has published an output, whose plan had these notes. */
  void published(List<String> found) {
    settled = jobs.size();
    jobs.stream().skip(Math.max(0, settled - 1)).forEach(outputs::add);
    notes.addAll(found);
  }

  void forgetUnpublished() {
    unpublished().clear();
  }

  private List<JobRun> unpublished() {
    return jobs.subList(settled, jobs.size());
  }

  /** The rows that have been set aside on the way to the next output. */
  long rejectedUnpublished() {
    return unpublished().stream().mapToLong(job -> job.counts().rejected()).sum();
  }

  List<String> notes() {
    return Stream.concat(notes.stream(), jobs.stream().flatMap(job -> job.notes().stream()))
        .toList();
  }

  /** What the merges that led to published outputs have done; empty if there are none. */
  public Optional<MergeCounts> merged() {
    List<Counters> merges =
        jobs.subList(0, settled).stream().flatMap(job -> job.merged().stream()).toList();
    MergeCounts all = new MergeCounts();
    merges.forEach(all::add);
    return merges.isEmpty() ? Optional.empty() : Optional.of(all);
  }

  public List<JobRun> jobs() {
    return jobs;
  }

  /** The last job of each output that is published. */
  public List<JobRun> outputs() {
    return outputs;
  }

  /** Each line's label and text. Where there are several jobs, each has a heading and a time. */
  public List<Map.Entry<String, String>> lines() {
    List<Map.Entry<String, String>> lines = new ArrayList<>();
    for (int i = 0; i < jobs.size(); i++) {
      JobRun job = jobs.get(i);
      JobRun.Outline outline = job.outline();
      if (jobs.size() > 1) {
        String step = outline.step() == null ? "" : " (step " + outline.step() + ")";
        lines.add(Map.entry("job " + (i + 1), outline.title() + step));
      }
      if (i == 0 || !job.runner().equals(jobs.get(i - 1).runner())) {
        lines.add(Map.entry("runner", job.runner()));
      }
      outline.plan().forEach(sentence -> lines.add(Map.entry("plan", sentence)));
      lines.add(Map.entry("output", outline.output()));
      lines.addAll(job.results());
      if (jobs.size() > 1 && job.counts().seconds() > 0) {
        lines.add(Map.entry("took", String.format(Locale.ROOT, "%.1f s", job.counts().seconds())));
      }
    }
    return lines;
  }
}
