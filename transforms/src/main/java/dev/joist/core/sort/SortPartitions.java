package dev.joist.core.sort;

import dev.joist.block.BlockCompression;
import dev.joist.core.block.Block;
import dev.joist.core.block.RecordCursor;
import dev.joist.core.block.TallyCarrier;
import dev.joist.core.step.Step;
import java.io.IOException;
import java.io.Serializable;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.transforms.Flatten;
import org.apache.beam.sdk.transforms.GroupByKey;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PCollectionList;
import org.jspecify.annotations.Nullable;

/** The second half of the data path: shuffle, sort, consume. Its input is blocks by partition. */
public final class SortPartitions<OutT>
    extends PTransform<PCollectionList<KV<Integer, Block>>, PCollection<OutT>> {

  /**
   * Like a {@link PartitionConsumer}, for results that have event times and windows of their own.
   */
  @FunctionalInterface
  public interface TimedConsumer<OutT> extends Serializable {
    void consume(int partition, RecordCursor sorted, Step.Output<OutT> out) throws IOException;
  }

  private final SortAndConsume<OutT> sort;
  private final @Nullable Coder<OutT> coder;

  private SortPartitions(SortAndConsume<OutT> sort, @Nullable Coder<OutT> coder) {
    this.sort = sort;
    this.coder = coder;
  }

  /** With no {@code coder}, the caller sets one on the result. */
  public SortPartitions(
      RecordOrder order,
      BlockCompression compression,
      PartitionConsumer<OutT> consumer,
      @Nullable Coder<OutT> coder) {
    this(new SortAndConsume<>(order, compression, consumer::consume, consumer), coder);
  }

  /** Sorts blocks that carry no tallies. The caller sets the result's coder and windowing. */
  public static <OutT> SortPartitions<OutT> timed(
      RecordOrder order, BlockCompression compression, TimedConsumer<OutT> consumer) {
    return new SortPartitions<>(new SortAndConsume<>(order, compression, consumer, null), null);
  }

  @Override
  public PCollection<OutT> expand(PCollectionList<KV<Integer, Block>> blocks) {
    // Flink streams a group from disk only to a single consumer that has no side input.
    PCollection<OutT> results =
        (blocks.size() == 1 ? blocks.get(0) : blocks.apply(Flatten.pCollections()))
            .apply("Shuffle", GroupByKey.create())
            .apply("Sort", Step.of(sort));
    return coder == null ? results : results.setCoder(coder);
  }

  private record SortAndConsume<OutT>(
      RecordOrder order,
      BlockCompression compression,
      TimedConsumer<OutT> consumer,
      @Nullable TallyCarrier<OutT> tallies)
      implements Step.Work<KV<Integer, Iterable<Block>>, OutT> {
    @Override
    public void process(KV<Integer, Iterable<Block>> partition, Step.Output<OutT> out)
        throws IOException {
      forOneThread().process(partition, out);
    }

    @Override
    public Step.Work<KV<Integer, Iterable<Block>>, OutT> forOneThread() {
      PartitionSorter sorter = new PartitionSorter(order, compression);
      return (partition, out) ->
          sorter.sort(
              partition.getValue(),
              block -> {
                if (tallies != null) {
                  tallies.carry(block, out);
                }
              },
              sorted -> consumer.consume(partition.getKey(), sorted, out));
    }
  }
}
