package dev.joist.transforms;

import dev.joist.block.BlockCompression;
import dev.joist.core.block.Block;
import dev.joist.core.planning.RangeRules;
import dev.joist.key.KeyType;
import dev.joist.key.Keys;
import dev.joist.partition.Sizing;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.SerializableFunction;
import org.apache.beam.sdk.transforms.display.DisplayData;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.TypeDescriptor;
import org.apache.beam.sdk.values.TypeDescriptors;
import org.apache.beam.sdk.values.TypeDescriptors.TypeVariableExtractor;
import org.jspecify.annotations.Nullable;

/**
 * Sorts a whole collection into even range partitions. Beam keeps no order between steps, so the
 * result is either {@link SortedChunk}s that know their place, or is used in the step that sorts,
 * by {@link #forEachPartition} or {@link #into}. Elements with equal keys are in the order of their
 * encoded bytes. The input must be in the global window. A chunk has the event time of its last
 * element.
 *
 * <pre>{@code
 * PCollection<SortedChunk<Reading>> newestFirst =
 *     readings.apply(TotalSort.by(Reading::time, Keys.int64().descending()));
 * }</pre>
 */
public final class TotalSort<T> extends PTransform<PCollection<T>, PCollection<SortedChunk<T>>> {
  /** What is done with each partition. It may be called again for one after a failure. */
  @FunctionalInterface
  public interface PartitionFunction<T, OutT> extends Serializable {
    /**
     * Called for empty partitions too. The iterator is valid during the call. A result has the
     * event time of the element that was read last, or else the start of time.
     */
    void apply(int partition, Iterator<T> inOrder, Consumer<OutT> out) throws IOException;
  }

  private final SortSettings<T> settings;

  private TotalSort(SortSettings<T> settings) {
    this.settings = settings;
  }

  /** Sorts by a type of the elements themselves, such as a composite key or {@link Keys#fields}. */
  public static <T> TotalSort<T> by(KeyType<T> key) {
    return new TotalSort<>(SortSettings.by(key, AllowedWindows.GLOBAL, RangeRules.Cuts.ANYWHERE));
  }

  /** Sorts by what {@code key} gives. */
  public static <T, K> TotalSort<T> by(SerializableFunction<T, @Nullable K> key, KeyType<K> type) {
    return by(Keys.of(key, type));
  }

  /** Makes exactly so many partitions. By default their number follows from the data's size. */
  public TotalSort<T> withPartitions(int partitions) {
    return new TotalSort<>(settings.with(settings.tuning().withPartitions(partitions)));
  }

  /** Keeps each key in one partition, even if that makes the partitions uneven. */
  public TotalSort<T> withWholeKeys() {
    return new TotalSort<>(settings.with(RangeRules.Cuts.BETWEEN_KEYS));
  }

  /** Plans for these workers. By default the plan is for one worker like that which makes it. */
  public TotalSort<T> withWorkers(Sizing workers) {
    return new TotalSort<>(settings.with(settings.tuning().withWorkers(workers)));
  }

  /** Compresses the shuffle and spill files. By default they are not compressed. */
  public TotalSort<T> withCompression(BlockCompression compression) {
    return new TotalSort<>(settings.with(settings.tuning().withCompression(compression)));
  }

  /**
   * Hands each partition to a function whose class names its result type, as a lambda's does not.
   */
  public <OutT> PTransform<PCollection<T>, PCollection<OutT>> forEachPartition(
      PartitionFunction<T, OutT> function) {
    TypeDescriptor<OutT> type =
        TypeDescriptors.extractFromTypeParameters(
            function,
            PartitionFunction.class,
            new TypeVariableExtractor<PartitionFunction<T, OutT>, OutT>() {});
    return settings.transform(getName(), lendTo(function), SortSettings.Typing.inferred(type));
  }

  /** Hands each partition to a function whose results have this coder. */
  public <OutT> PTransform<PCollection<T>, PCollection<OutT>> forEachPartition(
      Coder<OutT> coder, PartitionFunction<T, OutT> function) {
    return settings.transform(
        getName(), lendTo(function), (results, elements) -> results.setCoder(coder));
  }

  /** Writes each partition to a sink, and commits. The receipts appear after the commit. */
  public <ReceiptT> PTransform<PCollection<T>, PCollection<ReceiptT>> into(
      SortedSink<T, ReceiptT> sink) {
    return new WriteSorted<>(settings, sink);
  }

  @Override
  public PCollection<SortedChunk<T>> expand(PCollection<T> input) {
    return settings
        .<SortedChunk<T>>sort(input, TotalSort::chunk)
        .setCoder(SortedChunk.coder(input.getCoder()));
  }

  @Override
  public void populateDisplayData(DisplayData.Builder builder) {
    settings.display(builder);
  }

  private static <T, OutT> SortSettings.Use<T, OutT> lendTo(PartitionFunction<T, OutT> function) {
    return (partition, elements, out) -> {
      try (SortedElements<T>.Run all = elements.rest()) {
        function.apply(partition, all, out);
      }
    };
  }

  private static <T> void chunk(
      int partition, SortedElements<T> elements, Consumer<SortedChunk<T>> out) {
    Iterator<T> all = elements.rest();
    for (int index = 0; all.hasNext(); index++) {
      List<T> chunk = new ArrayList<>();
      long end = elements.bytes() + Block.FULL_SIZE;
      while (all.hasNext() && elements.bytes() < end) {
        chunk.add(all.next());
      }
      out.accept(new SortedChunk<>(partition, index, Collections.unmodifiableList(chunk)));
    }
  }
}
