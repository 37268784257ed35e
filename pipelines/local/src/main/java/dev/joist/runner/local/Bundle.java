package dev.joist.runner.local;

import java.io.IOException;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.apache.beam.sdk.metrics.MetricsContainer;
import org.apache.beam.sdk.metrics.MetricsEnvironment;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.WindowedValue;

/**
 * One thread's pass through the steps that follow from some input. An element goes from step to
 * step by a call, and a step starts at its first element.
 */
final class Bundle {
  /** What a bundle starts from: a split of a source, or what an earlier stage has stored. */
  @FunctionalInterface
  interface Input {
    void run(Bundle bundle) throws IOException;

    /** Loads some of the input from disk, while earlier bundles run. */
    default void prefetch(ReadAhead ahead) {}
  }

  /** What reads a collection. */
  @FunctionalInterface
  interface Reader<T> {
    Consumer<WindowedValue<T>> start(Bundle bundle);
  }

  private final Graph graph;
  private final Scheduler scheduler;
  private final MetricsEnvironment.MetricsEnvironmentState metrics =
      MetricsEnvironment.getMetricsEnvironmentStateForCurrentThread();
  private final IdentityHashMap<PCollection<?>, Output<?>> outputs = new IdentityHashMap<>();
  private final TreeMap<Integer, Runnable> finishes = new TreeMap<>();
  private final List<Runnable> afterwards = new ArrayList<>();

  Bundle(Graph graph, Scheduler scheduler) {
    this.graph = graph;
    this.scheduler = scheduler;
  }

  void run(Input input) throws IOException {
    input.run(this);
    // A step that finishes may emit, and so start later ones.
    while (!finishes.isEmpty()) {
      scheduler.checkRunning();
      finishes.pollFirstEntry().getValue().run();
    }
    afterwards.forEach(Runnable::run);
  }

  /** What hands an element to all readers of a collection. */
  @SuppressWarnings("unchecked") // It was made for this collection.
  <T> Consumer<WindowedValue<T>> output(PCollection<T> collection) {
    return (Output<T>) outputs.computeIfAbsent(collection, unused -> new Output<>(collection));
  }

  /** Runs a step's code so that the metrics which it reports are that step's. */
  <T> void runAs(MetricsContainer step, Consumer<T> code, T argument) {
    MetricsContainer caller = metrics.activate(step);
    try {
      code.accept(argument);
    } finally {
      metrics.activate(caller);
    }
  }

  /** Has a step finished once the input is used up, and the steps before it have finished. */
  void onFinish(StepInfo step, Runnable finish) {
    finishes.put(step.position(), () -> runAs(step.metrics(), Runnable::run, finish));
  }

  /** Has something done once all steps have finished. */
  void afterwards(Runnable work) {
    afterwards.add(work);
  }

  private final class Output<T> implements Consumer<WindowedValue<T>> {
    private final List<Reader<T>> readers;
    private final List<Consumer<WindowedValue<T>>> started = new ArrayList<>();

    Output(PCollection<T> collection) {
      this.readers = graph.readersOf(collection);
    }

    @Override
    public void accept(WindowedValue<T> element) {
      scheduler.checkRunning();
      for (int i = 0; i < readers.size(); i++) {
        if (i == started.size()) {
          started.add(readers.get(i).start(Bundle.this));
        }
        started.get(i).accept(element);
      }
    }
  }
}
