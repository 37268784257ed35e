package dev.joist.core.planning;

import dev.joist.core.block.Block;
import dev.joist.core.step.Step;
import java.io.Serializable;
import org.apache.beam.sdk.coders.VarLongCoder;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.Sum;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PCollectionView;

/**
 * Lets no block through until all of them have been weighed and may be broadcast. A runner loads a
 * side input whole, so a check in the step that reads it would come too late.
 */
public final class SizeGuard extends PTransform<PCollection<Block>, PCollection<Block>> {
  /** Runs on a worker, and throws if the blocks are too large. */
  public interface Limit extends Serializable {
    /** Is given their size as {@link JoinRules#indexedBytes} counts it. */
    void check(long bytes);
  }

  private final Limit limit;

  public SizeGuard(Limit limit) {
    this.limit = limit;
  }

  @Override
  public PCollection<Block> expand(PCollection<Block> blocks) {
    PCollectionView<Long> total =
        blocks
            .apply(
                "Weigh",
                Step.<Block, Long>of(
                    (block, out) ->
                        out.accept((long) JoinRules.indexedBytes(block.size(), block.records()))))
            .setCoder(VarLongCoder.of())
            .apply("Total", Sum.longsGlobally().asSingletonView());
    return blocks
        .apply("Check", ParDo.of(new CheckFn(total, limit)).withSideInputs(total))
        .setCoder(blocks.getCoder());
  }

  private static final class CheckFn extends DoFn<Block, Block> {
    private final PCollectionView<Long> total;
    private final Limit limit;

    CheckFn(PCollectionView<Long> total, Limit limit) {
      this.total = total;
      this.limit = limit;
    }

    @ProcessElement
    public void check(ProcessContext context) {
      limit.check(context.sideInput(total));
      context.output(context.element());
    }
  }
}
