package dev.joist.runner.local;

import dev.joist.core.block.Memory;
import dev.joist.engine.BlockSizes;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.beam.sdk.coders.CannotProvideCoderException;
import org.apache.beam.sdk.coders.KvCoder;
import org.apache.beam.sdk.transforms.Combine;
import org.apache.beam.sdk.transforms.CombineFnBase;
import org.apache.beam.sdk.transforms.windowing.BoundedWindow;
import org.apache.beam.sdk.transforms.windowing.TimestampCombiner;
import org.apache.beam.sdk.util.SerializableUtils;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.WindowedValue;
import org.joda.time.Instant;

/**
 * A {@code Combine.perKey} that combines within each bundle, so that only accumulators are
 * shuffled.
 */
final class LiftedCombine<K, V, AccT, OutT> implements Bundle.Reader<KV<K, V>> {
  /** What an entry takes on the heap beside its key and accumulator. */
  private static final int ENTRY_BYTES = 160;

  /** How much larger objects are taken to be than their encodings. */
  private static final int OBJECT_FACTOR = 4;

  /** An entry is weighed again once its inputs have doubled, or have grown by this many. */
  private static final int WEIGH_EVERY = 1 << 16;

  private final StepInfo step;
  private final Combine.CombineFn<V, AccT, OutT> combineFn;
  private final KvCoder<K, AccT> coder;
  private final TimestampCombiner timestamps;
  private final SortShuffle<K, AccT> shuffle;

  private LiftedCombine(
      StepInfo step,
      Combine.CombineFn<V, AccT, OutT> combineFn,
      PCollection<KV<K, V>> input,
      PCollection<KV<K, OutT>> output)
      throws CannotProvideCoderException {
    KvCoder<K, V> pairs = (KvCoder<K, V>) input.getCoder();
    this.step = step;
    this.combineFn = combineFn;
    this.coder =
        KvCoder.of(
            pairs.getKeyCoder(),
            combineFn.getAccumulatorCoder(
                input.getPipeline().getCoderRegistry(), pairs.getValueCoder()));
    this.timestamps = input.getWindowingStrategy().getTimestampCombiner();
    this.shuffle =
        new SortShuffle<>(
            step, coder, input.getWindowingStrategy(), bundle -> merging(bundle, output));
  }

  /** Empty if the windows merge, the function needs a context, or its accumulator has no coder. */
  @SuppressWarnings("unchecked") // A function of a supertype of V takes a V.
  static <K, V, OutT> Optional<LiftedCombine<K, V, ?, OutT>> of(
      StepInfo step,
      CombineFnBase.GlobalCombineFn<? super V, ?, OutT> fn,
      PCollection<KV<K, V>> input,
      PCollection<KV<K, OutT>> output) {
    if (input.getWindowingStrategy().needsMerge() || !(fn instanceof Combine.CombineFn)) {
      return Optional.empty();
    }
    try {
      return Optional.of(
          new LiftedCombine<>(step, (Combine.CombineFn<V, Object, OutT>) fn, input, output));
    } catch (CannotProvideCoderException e) {
      return Optional.empty();
    }
  }

  SortShuffle<K, AccT> shuffle() {
    return shuffle;
  }

  @Override
  public Consumer<WindowedValue<KV<K, V>>> start(Bundle bundle) {
    Table table = new Table();
    bundle.onFinish(step, table::flush);
    return element -> bundle.runAs(step.metrics(), table, element);
  }

  private Consumer<WindowedValue<KV<K, Iterable<AccT>>>> merging(
      Bundle bundle, PCollection<KV<K, OutT>> output) {
    Combine.CombineFn<V, AccT, OutT> fn = SerializableUtils.clone(combineFn);
    Consumer<WindowedValue<KV<K, OutT>>> out = bundle.output(output);
    Consumer<WindowedValue<KV<K, Iterable<AccT>>>> merge =
        group -> {
          OutT result = fn.extractOutput(fn.mergeAccumulators(group.getValue().getValue()));
          out.accept(group.withValue(KV.of(group.getValue().getKey(), result)));
        };
    return group -> bundle.runAs(step.metrics(), merge, group);
  }

  private record Group(Object structuralKey, BoundedWindow window) {}

  private final class Entry {
    final K key;
    AccT accumulator;
    Instant timestamp;
    long inputs;
    long weighAt = 1;
    long bytes;

    Entry(K key, AccT accumulator, Instant timestamp) {
      this.key = key;
      this.accumulator = accumulator;
      this.timestamp = timestamp;
    }
  }

  /** One bundle's accumulators. They go to the shuffle whenever they outgrow their budget. */
  private final class Table implements Consumer<WindowedValue<KV<K, V>>> {
    private final Combine.CombineFn<V, AccT, OutT> fn = SerializableUtils.clone(combineFn);
    private final SortShuffle<K, AccT>.Writer writer = shuffle.new Writer();
    private final long budget = Memory.bufferBytes(step.share().heap(), step.threads());
    private final Map<Group, Entry> entries = new HashMap<>();
    private long bytes;

    @Override
    public void accept(WindowedValue<KV<K, V>> element) {
      K key = element.getValue().getKey();
      Object structuralKey = coder.getKeyCoder().structuralValue(key);
      for (BoundedWindow window : element.getWindows()) {
        Group group = new Group(structuralKey, window);
        Entry entry = entries.get(group);
        if (entry == null) {
          entry = new Entry(key, fn.createAccumulator(), element.getTimestamp());
          entries.put(group, entry);
        } else if (!timestamps.dependsOnlyOnWindow()) {
          entry.timestamp = timestamps.combine(entry.timestamp, element.getTimestamp());
        }
        entry.accumulator = fn.addInput(entry.accumulator, element.getValue().getValue());
        if (++entry.inputs == entry.weighAt) {
          weigh(entry);
        }
      }
      if (bytes > budget) {
        flush();
      }
    }

    private void weigh(Entry entry) {
      bytes -= entry.bytes;
      try {
        entry.bytes =
            ENTRY_BYTES + OBJECT_FACTOR * BlockSizes.of(KV.of(entry.key, entry.accumulator), coder);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
      bytes += entry.bytes;
      entry.weighAt += Math.min(entry.inputs, WEIGH_EVERY);
    }

    void flush() {
      entries.forEach(
          (group, entry) ->
              writer.add(
                  entry.key, group.window(), entry.timestamp, fn.compact(entry.accumulator)));
      writer.flush();
      entries.clear();
      bytes = 0;
    }
  }
}
