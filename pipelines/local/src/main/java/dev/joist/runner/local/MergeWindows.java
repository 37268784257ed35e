package dev.joist.runner.local;

import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.beam.runners.core.InMemoryStateInternals;
import org.apache.beam.runners.core.InMemoryTimerInternals;
import org.apache.beam.runners.core.NullSideInputReader;
import org.apache.beam.runners.core.ReduceFnRunner;
import org.apache.beam.runners.core.SystemReduceFn;
import org.apache.beam.runners.core.TimerInternals;
import org.apache.beam.runners.core.triggers.ExecutableTriggerStateMachine;
import org.apache.beam.runners.core.triggers.TriggerStateMachines;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.coders.KvCoder;
import org.apache.beam.sdk.transforms.windowing.BoundedWindow;
import org.apache.beam.sdk.transforms.windowing.GlobalWindow;
import org.apache.beam.sdk.util.UserCodeException;
import org.apache.beam.sdk.util.construction.TriggerTranslation;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.WindowedValue;
import org.apache.beam.sdk.values.WindowedValues;
import org.apache.beam.sdk.values.WindowingStrategy;

/**
 * A {@code GroupByKey} in windows that merge, such as sessions. It shuffles by the key alone, and
 * leaves each key's windows to Beam's {@code ReduceFnRunner}, which holds its values on the heap.
 */
final class MergeWindows<K, V, W extends BoundedWindow> implements Bundle.Reader<KV<K, V>> {
  private final StepInfo step;
  private final Coder<V> valueCoder;
  private final WindowingStrategy<?, W> windowing;
  private final SortShuffle<K, WindowedValue<V>> shuffle;

  MergeWindows(
      StepInfo step,
      KvCoder<K, V> coder,
      WindowingStrategy<?, W> windowing,
      Bundle.Reader<KV<K, Iterable<V>>> next) {
    this.step = step;
    this.valueCoder = coder.getValueCoder();
    this.windowing = windowing;
    this.shuffle =
        new SortShuffle<>(
            step,
            KvCoder.of(
                coder.getKeyCoder(),
                WindowedValues.getFullCoder(valueCoder, windowing.getWindowFn().windowCoder())),
            WindowingStrategy.globalDefault(),
            bundle -> merging(next.start(bundle)));
  }

  SortShuffle<K, WindowedValue<V>> shuffle() {
    return shuffle;
  }

  @Override
  public Consumer<WindowedValue<KV<K, V>>> start(Bundle bundle) {
    SortShuffle<K, WindowedValue<V>>.Writer writer = shuffle.new Writer();
    bundle.onFinish(step, writer::flush);
    return element ->
        writer.add(
            element.getValue().getKey(),
            GlobalWindow.INSTANCE,
            element.getTimestamp(),
            element.withValue(element.getValue().getValue()));
  }

  private Consumer<WindowedValue<KV<K, Iterable<WindowedValue<V>>>>> merging(
      Consumer<WindowedValue<KV<K, Iterable<V>>>> out) {
    ExecutableTriggerStateMachine trigger =
        ExecutableTriggerStateMachine.create(
            TriggerStateMachines.stateMachineForTrigger(
                TriggerTranslation.toProto(windowing.getTrigger())));
    return group -> {
      K key = group.getValue().getKey();
      InMemoryTimerInternals timers = new InMemoryTimerInternals();
      ReduceFnRunner<K, V, Iterable<V>, W> runner =
          new ReduceFnRunner<>(
              key,
              windowing,
              trigger,
              InMemoryStateInternals.forKey(key),
              timers,
              out::accept,
              NullSideInputReader.empty(),
              SystemReduceFn.buffering(valueCoder),
              step.options());
      try {
        runner.processElements(group.getValue().getValue());
        // The end of time closes every window, whatever its trigger still waits for.
        timers.advanceInputWatermark(BoundedWindow.TIMESTAMP_MAX_VALUE);
        for (var due = dueIn(timers); !due.isEmpty(); due = dueIn(timers)) {
          runner.onTimers(due);
        }
      } catch (Exception e) {
        throw UserCodeException.wrap(e);
      }
    };
  }

  private static List<TimerInternals.TimerData> dueIn(InMemoryTimerInternals timers) {
    return Stream.generate(timers::removeNextEventTimer).takeWhile(timer -> timer != null).toList();
  }
}
