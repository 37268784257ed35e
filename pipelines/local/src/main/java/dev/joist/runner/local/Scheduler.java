package dev.joist.runner.local;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.util.UserCodeException;
import org.jspecify.annotations.Nullable;

/**
 * Runs a graph's stages in turn, and a stage's bundles on several threads. The first failure or a
 * cancellation stops them all, and is thrown only once they have stopped.
 */
final class Scheduler {
  private final int threads;
  private final long heap;
  private final AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();
  private volatile List<Thread> workers = List.of();
  private volatile boolean stopped;

  Scheduler(int threads, long heap) {
    this.threads = threads;
    this.heap = heap;
  }

  void run(Graph graph) throws IOException {
    for (List<Graph.Root> stage : graph.stages()) {
      List<Bundle.Input> inputs = new ArrayList<>();
      for (Graph.Root root : stage) {
        checkRunning();
        inputs.addAll(root.inputs());
      }
      runStage(graph, inputs);
      Throwable cause = failure.get();
      if (cause != null && !(cause instanceof Cancelled)) {
        throw new Pipeline.PipelineExecutionException(
            cause instanceof UserCodeException ? requireNonNull(cause.getCause()) : cause);
      }
      checkRunning();
    }
  }

  private void runStage(Graph graph, List<Bundle.Input> inputs) {
    Queue<Bundle.Input> waiting = new ConcurrentLinkedQueue<>(inputs);
    ReadAhead ahead = new ReadAhead(heap);
    Thread reader =
        thread("joist-read-ahead", () -> inputs.forEach(input -> input.prefetch(ahead)));
    workers =
        Stream.generate(() -> thread("joist-worker", () -> work(graph, waiting)))
            .limit(Math.min(threads, inputs.size()))
            .toList();
    try {
      workers.forEach(Thread::start);
      if (inputs.size() > threads) {
        reader.start();
      }
    } catch (OutOfMemoryError e) {
      stop(e);
    }
    workers.forEach(this::await);
    ahead.stop();
    await(reader);
  }

  private void work(Graph graph, Queue<Bundle.Input> waiting) {
    try {
      for (Bundle.Input next = waiting.poll(); next != null && !stopped; next = waiting.poll()) {
        new Bundle(graph, this).run(next);
      }
    } catch (IOException e) {
      stop(e);
    }
  }

  private Thread thread(String name, Runnable work) {
    Thread thread = new Thread(work, name);
    thread.setUncaughtExceptionHandler((unused, e) -> stop(e));
    return thread;
  }

  /** An interrupt cancels the job, but does not end the wait. */
  private void await(Thread thread) {
    boolean interrupted = false;
    while (thread.isAlive()) {
      try {
        thread.join();
      } catch (InterruptedException e) {
        interrupted = true;
        cancel();
      }
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  /** Tells the workers to stop. Any thread may call it. */
  void cancel() {
    stop(new Cancelled());
  }

  private void stop(Throwable cause) {
    if (failure.compareAndSet(null, cause)) {
      stopped = true;
      workers.forEach(Thread::interrupt);
    }
  }

  /** Stops even a step that has swallowed its interrupt, at its next element. */
  void checkRunning() {
    if (stopped) {
      throw new Cancelled();
    }
  }

  private static final class Cancelled extends CancellationException {
    Cancelled() {
      super("The run was cancelled");
    }
  }
}
