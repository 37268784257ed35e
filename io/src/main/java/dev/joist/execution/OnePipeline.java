package dev.joist.execution;

import static java.util.Objects.requireNonNullElse;

import dev.joist.UsageException;
import dev.joist.commit.Results;
import dev.joist.engine.Runner;
import dev.joist.engine.ShuffleCoders;
import dev.joist.options.JobOptions;
import dev.joist.partition.Sizing;
import dev.joist.planner.Assembly;
import dev.joist.planner.Job;
import dev.joist.planner.Plan;
import dev.joist.planner.Planned;
import dev.joist.planner.Planner;
import dev.joist.planner.Planning;
import dev.joist.planner.Relation;
import dev.joist.planner.Source;
import dev.joist.planner.Wanted;
import dev.joist.planner.rows.UnpackRows;
import dev.joist.scan.BlockFile;
import dev.joist.scan.Guesses;
import dev.joist.scan.Rejects;
import dev.joist.schema.Schema;
import dev.joist.storage.Storage;
import dev.joist.workspace.Workspace;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.values.PCollection;
import org.jspecify.annotations.Nullable;

/**
 * A whole plan as one pipeline, where no client waits to plan each job from the last one's result.
 * A result flows on in blocks, and the step that reads it samples it.
 */
public final class OnePipeline implements Planning.Intermediates {
  private final List<Job> earlier = new ArrayList<>();

  OnePipeline() {}

  @Override
  public Source of(Planning planning, Schema schema, Planning.Unplanned unplanned)
      throws IOException {
    Job job = unplanned.plan();
    earlier.add(job);
    return planning.source(
        BlockFile.table(schema),
        Source.Kind.RESULT,
        assembly -> job.steps().apply(assembly, new Results.Flowing()));
  }

  @Override
  public boolean isAttended() {
    return false;
  }

  /** The jobs whose results flow on, each after those that it reads. */
  List<Job> earlier() {
    return earlier;
  }

  /**
   * Adds the steps that write a plan's rows to a user's pipeline. It reads files, but writes none.
   */
  public static void write(
      Pipeline pipeline, Storage storage, Plan plan, Output output, JobOptions options)
      throws IOException {
    try (Workspace workspace = workspace(storage)) {
      Target target = new Target(workspace, output, options);
      target.checkFree();
      Rejects rejects = target.rejects();
      Planning planning = new OnePipeline().planning(workspace, options, rejects);
      Planned last = target.plan(planning, target.bind(planning, plan));
      last.destination().prepareLater();
      if (rejects != null) {
        rejects.staging().prepareLater();
      }
      Writing.apply(assembly(pipeline, options), last, Guards.ofLastJob(planning, 0, rejects));
    }
  }

  /** Adds the steps that give a plan's rows to a user's pipeline. */
  public static PCollection<org.apache.beam.sdk.values.Row> rows(
      Pipeline pipeline, Storage storage, Plan plan, JobOptions options) throws IOException {
    if (options.rejects() != null || options.maxRejects() != null || options.minRows() != null) {
      throw new UsageException(
          "rejects and the guards on rows belong to a commit; they are for write, not for rows");
    }
    try (Workspace workspace = workspace(storage)) {
      Planning planning = new OnePipeline().planning(workspace, options, null);
      planning.keepEventTimes();
      Relation rows = planning.bind(plan, List.of());
      Job job = Planner.job(planning, rows, Wanted.PACKED);
      Guesses guesses = planning.guesses();
      return job.steps()
          .apply(assembly(pipeline, options), new Results.Flowing())
          .apply(
              "Rows",
              new UnpackRows(
                  job.format().layout().schema(rows.schema().name()),
                  guesses.hasChecks() ? guesses.checks() : null));
    }
  }

  /** What {@link #write} would do, a line for each sentence. */
  public static List<String> explain(Storage storage, Plan plan, Output output, JobOptions options)
      throws IOException {
    try (Workspace workspace = workspace(storage)) {
      Target target = new Target(workspace, output, options);
      OnePipeline jobs = new OnePipeline();
      Planning planning = jobs.planning(workspace, options, null);
      return Summary.sentences(target.plan(planning, target.bind(planning, plan)), jobs.earlier);
    }
  }

  private static Workspace workspace(Storage storage) throws IOException {
    Workspace workspace = new Workspace(storage, InputStream.nullInputStream());
    workspace.serve(Runner.Reach.DETACHED, null);
    return workspace;
  }

  private Planning planning(Workspace workspace, JobOptions options, @Nullable Rejects rejects) {
    return new Planning(
        workspace,
        requireNonNullElse(options.workers(), Sizing.local()),
        options,
        new Guesses(Set.of()),
        rejects,
        this);
  }

  private static Assembly assembly(Pipeline pipeline, JobOptions options) {
    return new Assembly(pipeline, ShuffleCoders.USUAL, options.compression());
  }
}
