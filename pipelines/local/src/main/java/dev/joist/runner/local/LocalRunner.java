package dev.joist.runner.local;

import dev.joist.partition.Sizing;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.beam.runners.core.metrics.MetricsContainerStepMap;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.PipelineResult;
import org.apache.beam.sdk.PipelineRunner;
import org.apache.beam.sdk.metrics.MetricResults;
import org.apache.beam.sdk.metrics.MetricsEnvironment;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.runners.PipelineRunnerRegistrar;
import org.joda.time.Duration;

/**
 * Runs a bounded pipeline on this JVM's cores, and returns when it has ended. Choose it with {@code
 * --runner=LocalRunner}. Interrupting the thread that waits cancels the job.
 *
 * <p>It passes elements from step to step by a call, stores only what must wait for a later stage,
 * and spills that if it is too much. It refuses state, timers and unbounded input, and does not try
 * a failed bundle again.
 */
public final class LocalRunner extends PipelineRunner<PipelineResult> {
  private final int threads;
  private final long heap;
  private final Map<Scheduler, CompletableFuture<?>> running = new ConcurrentHashMap<>();
  private volatile boolean cancelled;

  LocalRunner(int threads, long heap) {
    this.threads = threads;
    this.heap = heap;
  }

  /** Beam calls this by reflection. */
  public static LocalRunner fromOptions(PipelineOptions unused) {
    Sizing machine = Sizing.local();
    return new LocalRunner(machine.slots(), machine.heap());
  }

  @Override
  public PipelineResult run(Pipeline pipeline) {
    MetricsEnvironment.setMetricsSupported(true);
    MetricsContainerStepMap metrics = new MetricsContainerStepMap();
    Scheduler scheduler = new Scheduler(threads, heap);
    CompletableFuture<?> ended = new CompletableFuture<>();
    running.put(scheduler, ended);
    if (cancelled) {
      scheduler.cancel();
    }
    try (Graph graph = Graph.of(pipeline, threads, new HeapShare(heap), metrics)) {
      scheduler.run(graph);
    } catch (IOException e) {
      throw new Pipeline.PipelineExecutionException(e);
    } finally {
      running.remove(scheduler);
      ended.complete(null);
    }
    return new Done(metrics);
  }

  /** Returns once the workers have stopped and the steps are torn down. Nothing runs after it. */
  void cancel() {
    cancelled = true;
    running.keySet().forEach(Scheduler::cancel);
    running.values().forEach(CompletableFuture::join);
  }

  /** Makes the runner known to Beam by its short name. */
  public static final class Registrar implements PipelineRunnerRegistrar {
    /** Java's service loader calls this. */
    public Registrar() {}

    @Override
    public Iterable<Class<? extends PipelineRunner<?>>> getPipelineRunners() {
      return List.of(LocalRunner.class);
    }
  }

  private record Done(MetricsContainerStepMap steps) implements PipelineResult {
    @Override
    public State getState() {
      return State.DONE;
    }

    @Override
    public State cancel() {
      return State.DONE;
    }

    @Override
    public State waitUntilFinish(Duration duration) {
      return State.DONE;
    }

    @Override
    public State waitUntilFinish() {
      return State.DONE;
    }

    @Override
    public MetricResults metrics() {
      return MetricsContainerStepMap.asMetricResults(steps, steps);
    }
  }
}
