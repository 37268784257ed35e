package dev.joist.runner.local;

import static java.util.Objects.requireNonNullElseGet;

import dev.joist.core.step.Step;
import java.io.IOException;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;
import org.apache.beam.sdk.transforms.windowing.BoundedWindow;
import org.apache.beam.sdk.transforms.windowing.PaneInfo;
import org.apache.beam.sdk.util.UserCodeException;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.WindowedValue;
import org.apache.beam.sdk.values.WindowedValues;
import org.joda.time.Instant;

/**
 * A {@code ParDo} of a {@link Step}, whose work is called directly. Beam would generate code to
 * call it, which takes longer than a small job does. Each copy of the work serves one bundle at a
 * time.
 */
final class WorkStep<InT, OutT> implements Bundle.Reader<InT> {
  private final StepInfo info;
  private final Step<InT, OutT> step;
  private final PCollection<OutT> output;
  private final Queue<Step.Work<InT, OutT>> idle = new ConcurrentLinkedQueue<>();

  WorkStep(StepInfo info, Step<InT, OutT> step, PCollection<OutT> output) {
    this.info = info;
    this.step = step;
    this.output = output;
  }

  @Override
  public Consumer<WindowedValue<InT>> start(Bundle bundle) {
    Step.Work<InT, OutT> work = requireNonNullElseGet(idle.poll(), step::newWork);
    bundle.afterwards(() -> idle.add(work));
    Consumer<WindowedValue<OutT>> next = bundle.output(output);
    Consumer<WindowedValue<InT>> process =
        element -> {
          try {
            work.process(element.getValue(), new Results<>(element, next));
          } catch (IOException | RuntimeException e) {
            throw UserCodeException.wrap(e);
          }
        };
    return element -> bundle.runAs(info.metrics(), process, element);
  }

  private record Results<T>(WindowedValue<?> element, Consumer<WindowedValue<T>> next)
      implements Step.Output<T> {
    @Override
    public void accept(T result) {
      next.accept(element.withValue(result));
    }

    @Override
    public void accept(T result, Instant time, List<BoundedWindow> windows) {
      next.accept(WindowedValues.of(result, time, windows, PaneInfo.NO_FIRING));
    }
  }
}
