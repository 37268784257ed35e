package dev.joist.plan.physical;

import dev.joist.block.BlockCompression;
import dev.joist.core.block.Block;
import dev.joist.core.block.BlockCoder;
import dev.joist.engine.ShuffleCoders;
import java.util.function.Supplier;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.coders.KvCoder;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PBegin;
import org.apache.beam.sdk.values.POutput;

/** A pipeline that jobs are being added to. */
public record Assembly(Pipeline pipeline, ShuffleCoders coders, BlockCompression compression) {
  public Coder<Block> blocks() {
    return coders.blocks(BlockCoder.of(compression));
  }

  /** The coder of blocks on their way to their partitions. */
  Coder<KV<Integer, Block>> routedBlocks() {
    return KvCoder.of(coders.partitions(), blocks());
  }

  /**
   * Applies some steps under one name, within which theirs need be unique only among themselves.
   */
  public <T extends POutput> T within(String name, Supplier<T> steps) {
    return pipeline.apply(
        name,
        new PTransform<PBegin, T>() {
          @Override
          public T expand(PBegin begin) {
            return steps.get();
          }
        });
  }
}
