package dev.joist.transforms;

import dev.joist.UsageException;
import dev.joist.block.BlockCompression;
import dev.joist.core.planning.RangeRules;
import dev.joist.key.KeyType;
import dev.joist.key.Keys;
import dev.joist.partition.Sizing;
import java.io.IOException;
import java.io.Serializable;
import java.util.Iterator;
import java.util.function.Consumer;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.SerializableFunction;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.TypeDescriptor;
import org.apache.beam.sdk.values.TypeDescriptors;
import org.apache.beam.sdk.values.TypeDescriptors.TypeVariableExtractor;
import org.jspecify.annotations.Nullable;

/**
 * Groups by one key, orders each group by another, and streams it through a reducer. A group may be
 * larger than the heap. Elements that tie are in the order of their encoded bytes. Windowed
 * elements are grouped window by window.
 *
 * <pre>{@code
 * PCollection<Reading> hottest =
 *     readings.apply(
 *         SecondarySort.groupBy(Reading::station, Keys.text())
 *             .orderBy(Reading::celsius, Keys.float64().descending())
 *             .first(1));
 * }</pre>
 *
 * @param <K> the key that the reducer is given
 */
public final class SecondarySort<K, T> {
  private static final String NAME = "SecondarySort";

  /** What is done with each group. It may be called again for one after a failure. */
  @FunctionalInterface
  public interface Reducer<K, T, OutT> extends Serializable {
    /**
     * Reduces one group. A result is in the group's window, and has the event time of the element
     * that was read last, or else of the first.
     *
     * @param key the key of the group's first element; null for the group that has none
     * @param inOrder at least one element; valid during the call, which need not read them all
     */
    void reduce(@Nullable K key, Iterator<T> inOrder, Consumer<OutT> out) throws IOException;
  }

  private final SerializableFunction<T, @Nullable K> key;
  private final SortSettings<T> settings;

  private SecondarySort(SerializableFunction<T, @Nullable K> key, SortSettings<T> settings) {
    this.key = key;
    this.settings = settings;
  }

  /** Groups by what {@code key} gives. */
  public static <K, T> SecondarySort<K, T> groupBy(
      SerializableFunction<T, @Nullable K> key, KeyType<K> type) {
    return new SecondarySort<>(key, groupBy(Keys.of(key, type)).settings);
  }

  /**
   * Groups by a type of the elements themselves, such as a composite key or {@link Keys#fields}.
   * The reducer's key is the group's first element.
   */
  public static <T> SecondarySort<T, T> groupBy(KeyType<T> key) {
    return new SecondarySort<>(
        element -> element,
        SortSettings.by(key, AllowedWindows.NON_MERGING, RangeRules.Cuts.BETWEEN_KEYS));
  }

  /** Orders each group by a type of the elements themselves. A further call breaks its ties. */
  public SecondarySort<K, T> orderBy(KeyType<T> order) {
    return with(settings.thenBy(order));
  }

  /** Orders each group by what {@code order} gives. A further call breaks its ties. */
  public <V> SecondarySort<K, T> orderBy(
      SerializableFunction<T, @Nullable V> order, KeyType<V> type) {
    return orderBy(Keys.of(order, type));
  }

  /** Cuts each group to its first elements. Most of the others never reach the shuffle. */
  public SecondarySort<K, T> withLimit(int count) {
    if (count < 1) {
      throw new UsageException(
          "the first " + count + " of each group were asked for; give 1 or more");
    }
    return with(settings.withLimit(count));
  }

  /** Makes exactly so many partitions. By default their number follows from the data's size. */
  public SecondarySort<K, T> withPartitions(int partitions) {
    return with(settings.with(settings.tuning().withPartitions(partitions)));
  }

  /** Plans for these workers. By default the plan is for one worker like that which makes it. */
  public SecondarySort<K, T> withWorkers(Sizing workers) {
    return with(settings.with(settings.tuning().withWorkers(workers)));
  }

  /** Compresses the shuffle and spill files. By default they are not compressed. */
  public SecondarySort<K, T> withCompression(BlockCompression compression) {
    return with(settings.with(settings.tuning().withCompression(compression)));
  }

  /** Keeps the first {@code count} elements of each group, each with its own event time. */
  public PTransform<PCollection<T>, PCollection<T>> first(int count) {
    SecondarySort<K, T> limited = withLimit(count);
    return limited.transform(
        (unused, inOrder, out) -> inOrder.forEachRemaining(out), PCollection::setCoder);
  }

  /** Hands each group to a reducer whose class names its result type, as a lambda's does not. */
  public <OutT> PTransform<PCollection<T>, PCollection<OutT>> reduce(Reducer<K, T, OutT> reducer) {
    TypeDescriptor<OutT> type =
        TypeDescriptors.extractFromTypeParameters(
            reducer, Reducer.class, new TypeVariableExtractor<Reducer<K, T, OutT>, OutT>() {});
    return transform(reducer, SortSettings.Typing.inferred(type));
  }

  /** Hands each group to a reducer whose results have this coder. */
  public <OutT> PTransform<PCollection<T>, PCollection<OutT>> reduce(
      Coder<OutT> coder, Reducer<K, T, OutT> reducer) {
    return transform(reducer, (results, elements) -> results.setCoder(coder));
  }

  private SecondarySort<K, T> with(SortSettings<T> changed) {
    return new SecondarySort<>(key, changed);
  }

  private <OutT> PTransform<PCollection<T>, PCollection<OutT>> transform(
      Reducer<K, T, OutT> reducer, SortSettings.Typing<T, OutT> typing) {
    Integer limit = settings.limit();
    return settings.transform(
        NAME, byGroup(key, limit == null ? Long.MAX_VALUE : limit, reducer), typing);
  }

  private static <K, T, OutT> SortSettings.Use<T, OutT> byGroup(
      SerializableFunction<T, @Nullable K> key, long limit, Reducer<K, T, OutT> reducer) {
    return (partition, elements, out) -> {
      while (elements.hasMore()) {
        try (SortedElements<T>.Run group = elements.group(limit)) {
          T first = group.peek();
          reducer.reduce(first == null ? null : key.apply(first), group, out);
        }
        elements.skipGroup();
      }
    };
  }
}
