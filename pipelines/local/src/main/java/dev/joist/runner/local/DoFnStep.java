package dev.joist.runner.local;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElseGet;

import java.io.Closeable;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;
import org.apache.beam.runners.core.DoFnRunner;
import org.apache.beam.runners.core.DoFnRunners;
import org.apache.beam.runners.core.StateInternals;
import org.apache.beam.runners.core.StepContext;
import org.apache.beam.runners.core.TimerInternals;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.metrics.MetricsEnvironment;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.DoFnSchemaInformation;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.reflect.DoFnInvokers;
import org.apache.beam.sdk.util.SerializableUtils;
import org.apache.beam.sdk.util.WindowedValueMultiReceiver;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.TupleTag;
import org.apache.beam.sdk.values.WindowedValue;

/**
 * A {@code ParDo}. Each copy of its function serves one bundle at a time, and lives until the job
 * ends.
 */
final class DoFnStep<InT, OutT> implements Bundle.Reader<InT>, Closeable {
  private final StepInfo step;
  private final ParDo.MultiOutput<InT, OutT> transform;
  private final PCollection<InT> input;
  private final Map<TupleTag<?>, PCollection<?>> outputs;
  private final Map<TupleTag<?>, Coder<?>> outputCoders = new HashMap<>();
  private final DoFnSchemaInformation schemas;
  private final SideInputs sides;
  private final Queue<DoFn<InT, OutT>> idle = new ConcurrentLinkedQueue<>();
  private final Cleanups teardowns = new Cleanups();

  DoFnStep(
      StepInfo step,
      ParDo.MultiOutput<InT, OutT> transform,
      PCollection<InT> input,
      Map<TupleTag<?>, PCollection<?>> outputs,
      SideInputs sides) {
    this.step = step;
    this.transform = transform;
    this.input = input;
    this.outputs = outputs;
    this.sides = sides;
    this.schemas = ParDo.getDoFnSchemaInformation(transform.getFn(), input);
    outputs.forEach((tag, output) -> outputCoders.put(tag, output.getCoder()));
  }

  @Override
  public Consumer<WindowedValue<InT>> start(Bundle bundle) {
    DoFn<InT, OutT> fn = requireNonNullElseGet(idle.poll(), () -> newCopy(bundle));
    DoFnRunner<InT, OutT> runner =
        DoFnRunners.simpleRunner(
            step.options(),
            fn,
            sides,
            receiver(bundle),
            transform.getMainOutputTag(),
            transform.getAdditionalOutputTags().getAll(),
            Stateless.INSTANCE,
            input.getCoder(),
            outputCoders,
            input.getWindowingStrategy(),
            schemas,
            transform.getSideInputs());
    bundle.runAs(step.metrics(), DoFnRunner::startBundle, runner);
    bundle.onFinish(step, runner::finishBundle);
    bundle.afterwards(() -> idle.add(fn));
    Consumer<WindowedValue<InT>> process = runner::processElement;
    return element -> bundle.runAs(step.metrics(), process, element);
  }

  private WindowedValueMultiReceiver receiver(Bundle bundle) {
    Map<TupleTag<?>, Consumer<?>> byTag = new HashMap<>();
    outputs.forEach((tag, output) -> byTag.put(tag, bundle.output(output)));
    return new WindowedValueMultiReceiver() {
      @Override
      @SuppressWarnings("unchecked") // A tag has the type of its collection.
      public <T> void output(TupleTag<T> tag, WindowedValue<T> element) {
        ((Consumer<WindowedValue<T>>) requireNonNull(byTag.get(tag))).accept(element);
      }
    };
  }

  private DoFn<InT, OutT> newCopy(Bundle bundle) {
    DoFn<InT, OutT> fn = SerializableUtils.clone(transform.getFn());
    bundle.runAs(step.metrics(), copy -> DoFnInvokers.tryInvokeSetupFor(copy, step.options()), fn);
    teardowns.<Closeable>add(DoFnInvokers.invokerFor(fn)::invokeTeardown);
    return fn;
  }

  @Override
  public void close() throws IOException {
    Closeable scope = MetricsEnvironment.scopedMetricsContainer(step.metrics());
    try (scope) {
      teardowns.close();
    }
  }

  private enum Stateless implements StepContext {
    INSTANCE;

    @Override
    public StateInternals stateInternals() {
      throw new UnsupportedOperationException("The local runner has no state");
    }

    @Override
    public TimerInternals timerInternals() {
      throw new UnsupportedOperationException("The local runner has no timers");
    }
  }
}
