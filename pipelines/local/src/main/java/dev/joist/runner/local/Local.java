package dev.joist.runner.local;

import dev.joist.Quantities;
import dev.joist.core.step.Step;
import dev.joist.engine.Counters;
import dev.joist.engine.Engine;
import dev.joist.engine.LocalRunnerProvider;
import dev.joist.engine.Runner;
import dev.joist.engine.ShuffleCoders;
import dev.joist.partition.Sizing;
import dev.joist.runner.sharing.Sharing;
import java.util.function.Supplier;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.options.ExperimentalOptions;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.transforms.reflect.DoFnSignatures;

/**
 * Joist's jobs on the {@link LocalRunner}.
 *
 * @param options gives each job its pipeline options
 */
public record Local(Supplier<PipelineOptions> options) implements Runner {
  /** The share of the heap from which both a job and the garbage before it count as large. */
  private static final double GARBAGE = 0.06;

  /**
   * Has Beam analyse the {@code DoFn} of Joist's steps, which it otherwise does for the first job.
   */
  public static void warmUp() {
    DoFnSignatures.getSignature(Step.class);
  }

  @Override
  public Reach reach() {
    return Reach.LOCAL;
  }

  @Override
  public Sizing sizing() {
    return Sizing.local();
  }

  @Override
  public Engine engineFor(Demand demand) {
    LocalRunner runner = new LocalRunner(sizing().slots(), sizing().heap());
    return new Engine() {
      @Override
      public String describe() {
        return "local, " + Quantities.count(sizing().slots(), "thread");
      }

      @Override
      public Counters run(Steps steps) {
        collectGarbageBefore(demand);
        try (Sharing sharing = Sharing.open(Long.MAX_VALUE)) {
          Pipeline pipeline = sharing.newPipeline(jobOptions());
          steps.build(pipeline, ShuffleCoders.USUAL);
          return Counters.of(runner.run(pipeline));
        }
      }

      @Override
      public void cancel() {
        runner.cancel();
      }
    };
  }

  /**
   * What planning or an earlier job left is cheap to collect now. Later the shuffle would be in the
   * way, and be copied.
   */
  private void collectGarbageBefore(Demand demand) {
    Runtime jvm = Runtime.getRuntime();
    double used = (double) (jvm.totalMemory() - jvm.freeMemory());
    double much = GARBAGE * sizing().heap();
    if (used > much && demand.heldBytes().getAsDouble() > much) {
      System.gc();
    }
  }

  /** The options that a job runs with. */
  public PipelineOptions jobOptions() {
    PipelineOptions job = options.get();
    job.setRunner(LocalRunner.class);
    // Sources are read as primitives, which start sooner than splittable DoFns.
    ExperimentalOptions.addExperiment(job.as(ExperimentalOptions.class), "use_deprecated_read");
    return job;
  }

  @Override
  public void close() {}

  /** Offers this runner to {@link Runner#of} and {@link Runner#local}. */
  public static final class Provider implements LocalRunnerProvider {
    /** Java's service loader calls this. */
    public Provider() {}

    @Override
    public Class<LocalRunner> beamRunner() {
      return LocalRunner.class;
    }

    @Override
    public Runner open(PipelineOptions options) {
      return new Local(() -> options);
    }
  }
}
