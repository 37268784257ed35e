package dev.joist.runner;

import org.apache.beam.runners.direct.DirectOptions;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.options.PipelineOptionsFactory;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.reflect.DoFnInvokers;

/** Starts Beam on other threads while the main one plans the job. Nothing depends on it. */
public final class Warmup {
  private Warmup() {}

  public static void start() {
    background(
        () -> {
          OptionRegistry.require(DirectOptions.class);
          Pipeline.create(PipelineOptionsFactory.create()).getCoderRegistry();
        });
    background(() -> DoFnInvokers.invokerFor(new Nothing()));
  }

  private static void background(Runnable work) {
    Thread thread = new Thread(work, "joist-warmup");
    thread.setDaemon(true);
    thread.start();
  }

  /** The first invoker takes far longer to generate than any later one. */
  private static final class Nothing extends DoFn<Void, Void> {
    @ProcessElement
    public void process() {}
  }
}
