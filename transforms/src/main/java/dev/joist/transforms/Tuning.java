package dev.joist.transforms;

import dev.joist.Limits;
import dev.joist.UsageException;
import dev.joist.block.BlockCompression;
import dev.joist.core.block.Block;
import dev.joist.core.partition.Router;
import dev.joist.core.planning.PartitionBlocks;
import dev.joist.core.planning.RangeRules;
import dev.joist.core.sort.PartitionConsumer;
import dev.joist.core.sort.RecordOrder;
import dev.joist.core.sort.SortPartitions;
import dev.joist.core.step.HoldWatermark;
import dev.joist.partition.Sizing;
import java.io.Serializable;
import java.util.Objects;
import org.apache.beam.sdk.transforms.display.DisplayData;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollectionList;
import org.jspecify.annotations.Nullable;

/** The settings that change how a transform runs, but never what it gives. Null means automatic. */
record Tuning(@Nullable Integer partitions, @Nullable Sizing workers, BlockCompression compression)
    implements Serializable {
  static final Tuning DEFAULT = new Tuning(null, null, BlockCompression.NONE);

  Tuning withPartitions(int count) {
    return new Tuning(Limits.checkPartitions(count), workers, compression);
  }

  Tuning withWorkers(Sizing sizing) {
    if (sizing.heap() < 1 || sizing.slotsPerWorker() < 1 || sizing.slots() < 1) {
      throw new UsageException(sizing + " describes no workers; all its numbers must be positive");
    }
    return new Tuning(partitions, sizing, compression);
  }

  Tuning withCompression(BlockCompression codec) {
    return new Tuning(partitions, workers, codec);
  }

  /** To be called on a worker, which stands for all unless they were described. */
  Sizing sizing() {
    return workers == null ? Sizing.local() : workers;
  }

  RangeRules ranges() {
    return new RangeRules(sizing(), partitions);
  }

  /** The step that samples blocks, has a plan made, and routes their records by it. */
  PartitionBlocks partition(RangeRules.Cuts cuts, PartitionBlocks.Planner planner) {
    return new PartitionBlocks(
        planner,
        PartitionBlocks.Sampling.of(RecordOrder.BYTES, cuts, partitions),
        Router.coder(compression));
  }

  /** Partitions blocks for a shuffle after which the results get their event times back. */
  PCollectionList<KV<Integer, Block>> route(
      PCollectionList<Block> blocks, RangeRules.Cuts cuts, PartitionBlocks.Planner planner) {
    return HoldWatermark.inShuffle(blocks.apply("Partition", partition(cuts, planner)));
  }

  /**
   * The step that sorts the routed sides of a join, and makes each partition {@link JoinedBlocks}.
   */
  SortPartitions<Block> merge(PartitionConsumer<Block> merge) {
    return new SortPartitions<>(RecordOrder.BYTES, compression, merge, JoinedBlocks.CODER);
  }

  void display(DisplayData.Builder builder) {
    builder
        .addIfNotNull(DisplayData.item("partitions", partitions))
        .addIfNotNull(DisplayData.item("workers", Objects.toString(workers, null)))
        .add(DisplayData.item("compression", compression.name()));
  }
}
