package dev.joist.plan.execution;

import dev.joist.UsageException;
import dev.joist.plan.logical.EquiJoin;
import dev.joist.plan.logical.Node;
import dev.joist.plan.logical.Scan;
import dev.joist.plan.physical.Fragment;
import dev.joist.plan.physical.Fusion;
import dev.joist.plan.physical.Job;
import dev.joist.plan.physical.JobGraph;
import dev.joist.plan.physical.OutputJob;
import dev.joist.plan.physical.Planning;
import dev.joist.plan.physical.RowChain;
import dev.joist.plan.physical.ScanOrigin;
import dev.joist.plan.physical.Source;
import dev.joist.source.read.FileTable;
import dev.joist.source.read.TableFile;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Each job of a physical plan, planned before the first one runs, so that a refusal comes at once.
 * One that reads another's result is planned as if that had no rows, and any refusal then also
 * holds for the real rows. Any other is ready to run.
 */
final class TrialJobs {
  private static final String UNDECIDED =
      "the rows are %s, by a strategy that is chosen from the real sizes of its inputs";

  private final PhysicalPlan plan;
  private final Map<Fragment<?>, Job> jobs = new HashMap<>();
  private final Map<Fragment<?>, OutputJob> outputs = new HashMap<>();

  TrialJobs(PhysicalPlan plan) throws IOException {
    this.plan = plan;
    // From the last to the first, so that a mistake in the call is reported before one in the data.
    for (PhysicalPlan.Written output : plan.outputs()) {
      attempt(output.fragment())
          .ifPresent(
              last -> {
                outputs.put(output.fragment(), last);
                jobs.put(output.fragment(), last.job());
              });
      List<JobGraph.Intermediate> before = plan.graph().before(output.fragment());
      for (int place = before.size() - 1; place >= 0; place--) {
        Fragment<Job> earlier = before.get(place).fragment();
        if (!jobs.containsKey(earlier)) {
          attempt(earlier).ifPresent(job -> jobs.put(earlier, job));
        }
      }
    }
  }

  private <T> Optional<T> attempt(Fragment<T> fragment) throws IOException {
    try {
      return Optional.of(plan.plan(fragment, TrialJobs::pending));
    } catch (UsageException e) {
      // A file that is still to be written may have what the job asks for, such as buckets.
      if (readsUnwritten(fragment)) {
        return Optional.empty();
      }
      throw e;
    }
  }

  private static Source pending(JobGraph.Intermediate earlier, Planning reader) {
    return reader.source(
        FileTable.of(earlier.stored(), List.of(), TableFile.Access.PLAIN),
        Source.Kind.PENDING,
        null);
  }

  private static boolean readsUnwritten(Fragment<?> fragment) {
    return Node.allOf(List.of(fragment.top())).stream()
        .anyMatch(
            node ->
                node.operation() instanceof Scan scan
                    && ScanOrigin.of(scan).kind() == Source.Kind.PENDING);
  }

  /** Whether all inputs of a fragment exist, so that its job is the one that will run. */
  boolean isFinal(Fragment<?> fragment) {
    return plan.graph().inputsOf(fragment).isEmpty() && !readsUnwritten(fragment);
  }

  /** Empty only in a {@link DryRun}, where nothing can be said of the job yet. */
  Optional<Job> job(Fragment<?> fragment) {
    return Optional.ofNullable(jobs.get(fragment));
  }

  /** Empty for a job that writes no output. */
  Optional<OutputJob> output(Fragment<?> fragment) {
    return Optional.ofNullable(outputs.get(fragment));
  }

  /** How a later job is to do the join of a fragment, if that is already known. */
  Optional<Fusion> fusion(Fragment<?> fragment) {
    return isFinal(fragment) && isAbsorbableJoin(fragment)
        ? job(fragment).map(job -> job.traits().fusion())
        : Optional.empty();
  }

  private boolean isAbsorbableJoin(Fragment<?> fragment) {
    JobGraph graph = plan.graph();
    return RowChain.of(fragment.top()).base().operation() instanceof EquiJoin
        && graph.fragments().stream()
            .flatMap(reader -> graph.inputsOf(reader).stream())
            .anyMatch(result -> result.fragment() == fragment && graph.isAbsorbable(result));
  }

  /** What can be said of a fragment's job before any has run. */
  JobRun.Outline outline(Fragment<?> fragment) throws IOException {
    String step = PhysicalPlan.stepOf(fragment);
    Optional<Fusion> fusion = fusion(fragment);
    if (fusion.isPresent()) {
      Job held = fusion.get().build();
      return JobRun.Outline.of(
          step,
          held.described(
              held.title(),
              "if they repeat a key or prove too large, the join takes a job of its own"),
          null);
    }
    if (isFinal(fragment)) {
      Job job = job(fragment).orElseThrow();
      return JobRun.Outline.of(step, job, output(fragment).orElse(null));
    }
    String title = job(fragment).map(Job::title).orElse("written");
    String undecided = UNDECIDED.formatted(title);
    return new JobRun.Outline(
        title,
        step,
        isAbsorbableJoin(fragment)
            ? List.of(
                undecided,
                "for a broadcast, it may only keep the small input, which the next job joins as it reads")
            : List.of(undecided),
        plan.outputs().stream()
            .filter(output -> output.fragment() == fragment)
            .map(output -> output.target().name())
            .findFirst()
            .orElse(TemporaryDataset.DESCRIPTION));
  }
}
