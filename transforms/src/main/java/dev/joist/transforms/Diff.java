package dev.joist.transforms;

import dev.joist.UsageException;
import dev.joist.block.BlockCompression;
import dev.joist.core.block.Block;
import dev.joist.core.operator.DiffMerge;
import dev.joist.core.partition.HashPartitioner;
import dev.joist.core.planning.JoinRules;
import dev.joist.core.planning.PartitionBlocks;
import dev.joist.core.planning.RangeRules;
import dev.joist.key.KeyEncoder;
import dev.joist.key.KeyType;
import dev.joist.key.Keys;
import dev.joist.partition.Sizing;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.SerializableFunction;
import org.apache.beam.sdk.transforms.display.DisplayData;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PCollectionList;
import org.jspecify.annotations.Nullable;

/**
 * Gives a {@link Change} for each key whose element differs between an old collection and the new
 * one that this is applied to. Two elements are the same if their encoded bytes are, or if they are
 * {@code equals}. Two missing fields of a key are equal. A key that either collection has twice
 * fails the job.
 *
 * <p>Windowed collections are compared window by window. A change has the event time of its new
 * element, or of the old one if it was removed. The result has no order.
 *
 * <pre>{@code
 * PCollection<Change<Station>> changes = today.apply(Diff.from(yesterday, Station::id, Keys.text()));
 * }</pre>
 */
public final class Diff<T> extends PTransform<PCollection<T>, PCollection<Change<T>>> {
  private final transient PCollection<T> old;
  private final KeyType<T> key;
  private final Tuning tuning;

  private Diff(PCollection<T> old, KeyType<T> key, Tuning tuning) {
    this.old = old;
    this.key = key;
    this.tuning = tuning;
  }

  /**
   * Pairs elements by a type of the elements themselves, such as a composite key or {@link
   * Keys#fields}.
   */
  public static <T> Diff<T> from(PCollection<T> old, KeyType<T> key) {
    return new Diff<>(old, key, Tuning.DEFAULT);
  }

  /** Pairs elements by what {@code key} gives. */
  public static <T, K> Diff<T> from(
      PCollection<T> old, SerializableFunction<T, @Nullable K> key, KeyType<K> type) {
    return from(old, Keys.of(key, type));
  }

  /** Makes exactly so many partitions. By default their number follows from the data's size. */
  public Diff<T> withPartitions(int partitions) {
    return new Diff<>(old, key, tuning.withPartitions(partitions));
  }

  /** Plans for these workers. By default the plan is for one worker like that which makes it. */
  public Diff<T> withWorkers(Sizing workers) {
    return new Diff<>(old, key, tuning.withWorkers(workers));
  }

  /** Compresses the shuffle and spill files. By default they are not compressed. */
  public Diff<T> withCompression(BlockCompression compression) {
    return new Diff<>(old, key, tuning.withCompression(compression));
  }

  @Override
  public PCollection<Change<T>> expand(PCollection<T> current) {
    Coder<T> coder = current.getCoder();
    if (!coder.equals(old.getCoder())) {
      throw new UsageException(
          "%s and %s differ in their coder or schema, so their elements cannot be compared; give both the same one"
              .formatted(old.getName(), current.getName()));
    }
    KeyEncoder<T> keys = key.encoder(coder);
    DiffElements<T> diff = new DiffElements<>(coder, Stamp.windowCoder(current));
    PCollectionList<Block> blocks =
        EncodeBlocks.sides(
            current,
            diff.layout(keys, DiffMerge.NEW),
            old,
            diff.layout(keys, DiffMerge.OLD),
            tuning.compression());
    PCollection<Block> changes =
        tuning
            .route(blocks, RangeRules.Cuts.BETWEEN_KEYS, byHash(tuning))
            .apply("Merge", tuning.merge(diff));
    return DecodeJoined.results(changes, new JoinResult.Versions<>(), current, old);
  }

  private static PartitionBlocks.Planner byHash(Tuning tuning) {
    return samples ->
        new HashPartitioner(tuning.ranges().partitions(JoinRules.bytes(samples.inputs())));
  }

  @Override
  public void populateDisplayData(DisplayData.Builder builder) {
    builder.add(DisplayData.item("key", key.toString()));
    tuning.display(builder);
  }
}
