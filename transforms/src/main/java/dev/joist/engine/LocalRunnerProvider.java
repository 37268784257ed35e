package dev.joist.engine;

import org.apache.beam.sdk.PipelineRunner;
import org.apache.beam.sdk.options.PipelineOptions;

/** How the library finds the local runner, whose artifact depends on this one. */
public interface LocalRunnerProvider {
  /** The class by which pipeline options name it. */
  Class<? extends PipelineRunner<?>> beamRunner();

  /** The runner, for jobs with these options. */
  Runner open(PipelineOptions options);
}
