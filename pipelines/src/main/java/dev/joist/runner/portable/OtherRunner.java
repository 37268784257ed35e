package dev.joist.runner.portable;

import dev.joist.engine.BeamRunner;
import dev.joist.engine.Counters;
import dev.joist.engine.Engine;
import dev.joist.engine.Runner;
import dev.joist.partition.Sizing;
import dev.joist.runner.jars.WorkerJars;
import dev.joist.runner.profile.Profile;
import dev.joist.runner.profile.StatedWorkers;
import java.io.IOException;
import java.util.ArrayList;
import org.apache.beam.sdk.options.FileStagingOptions;
import org.apache.beam.sdk.options.PipelineOptions;
import org.jspecify.annotations.Nullable;

/** Any Beam runner that a profile names, such as the portable one. */
public final class OtherRunner implements Runner, Engine {
  private final StatedWorkers workers;
  private final WorkerJars jars;
  private volatile @Nullable BeamRunner running;

  public OtherRunner(Profile profile, WorkerJars jars) {
    this.workers = new StatedWorkers(profile);
    this.jars = jars;
  }

  @Override
  public Sizing sizing() {
    return workers.over(BeamRunner.ASSUMED_WORKERS);
  }

  @Override
  public Engine engineFor(Demand demand) {
    return this;
  }

  @Override
  public Reach reach() {
    return Reach.ATTACHED;
  }

  @Override
  public String describe() {
    return workers.profile().beam().get("runner") + " (as the profile says)";
  }

  @Override
  public Counters run(Steps steps) throws IOException {
    PipelineOptions options = workers.rest().options();
    FileStagingOptions staging = options.as(FileStagingOptions.class);
    if (staging.getFilesToStage() == null) {
      // Loopback workers are threads of this JVM, which has all the code already.
      boolean loopback = "LOOPBACK".equals(workers.profile().beam().get("defaultEnvironmentType"));
      staging.setFilesToStage(loopback ? new ArrayList<>() : jars.all());
    }
    BeamRunner job = new BeamRunner(options);
    running = job;
    try {
      return job.run(steps);
    } catch (RuntimeException e) {
      throw FailureLabel.recover(e);
    } finally {
      running = null;
    }
  }

  @Override
  public void cancel() throws IOException {
    BeamRunner job = running;
    if (job != null) {
      job.cancel();
    }
  }

  @Override
  public void close() {}
}
