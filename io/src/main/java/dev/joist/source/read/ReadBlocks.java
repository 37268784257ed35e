package dev.joist.source.read;

import dev.joist.core.block.Block;
import dev.joist.core.step.Step;
import dev.joist.engine.Shipping;
import dev.joist.format.Format;
import java.util.List;
import java.util.Map;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.coders.KvCoder;
import org.apache.beam.sdk.io.Read;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PBegin;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PCollectionView;
import org.apache.beam.sdk.values.PValue;
import org.apache.beam.sdk.values.TupleTag;
import org.jspecify.annotations.Nullable;

/** Reads tasks into blocks by partition. Every partition gets at least an empty one. */
public final class ReadBlocks extends PTransform<PBegin, PCollection<KV<Integer, Block>>> {
  private final Format format;
  private final transient List<Task> tasks;
  private final Shuffling shuffling;
  private final Coder<Integer> partitions;
  private final Coder<Block> blocks;
  private @Nullable SemiJoinReduction reduction;
  private transient @Nullable PCollection<KV<Integer, Block>> small;

  public ReadBlocks(
      Format format,
      List<Task> tasks,
      Shuffling shuffling,
      Coder<Integer> partitions,
      Coder<Block> blocks) {
    this.format = format;
    this.tasks = tasks;
    this.shuffling = shuffling;
    this.partitions = partitions;
    this.blocks = blocks;
  }

  /**
   * Drops rows whose keys some other blocks lack, unless it must be a source, which cannot wait.
   */
  public void reduce(SemiJoinReduction how, PCollection<KV<Integer, Block>> by) {
    reduction = how;
    small = by;
  }

  @Override
  public Map<TupleTag<?>, PValue> getAdditionalInputs() {
    return small == null ? Map.of() : Map.of(new TupleTag<>("small"), small);
  }

  @Override
  public PCollection<KV<Integer, Block>> expand(PBegin begin) {
    // A source hands its blocks over one by one, where a step's output might all be held.
    if (format.has(Format.Trait.HADOOP) || Shipping.of(begin.getPipeline()).holdsOutput()) {
      return begin.apply(
          "Read", Read.from(SplitSource.of(shuffling, tasks, KvCoder.of(partitions, blocks))));
    }
    PCollection<Task> dealt = begin.apply("Tasks", Task.deal(tasks));
    if (reduction == null || small == null) {
      return dealt.apply("Read", Step.of(shuffling::run)).setCoder(KvCoder.of(partitions, blocks));
    }
    PCollectionView<Iterable<KV<Integer, byte[]>>> keys = reduction.keysOf(small);
    Shipping.Parcel<Shuffling> packed = Shipping.of(begin.getPipeline()).pack(shuffling);
    return dealt
        .apply(
            "Read",
            ParDo.of(new SemiJoinReduction.ReadFn(reduction, packed, keys)).withSideInputs(keys))
        .setCoder(KvCoder.of(partitions, blocks));
  }
}
