package dev.joist.plan.operator.join;

import dev.joist.core.block.Block;
import dev.joist.core.planning.JoinRules;
import dev.joist.core.step.Step;
import dev.joist.source.read.Quota;
import org.apache.beam.sdk.coders.VarLongCoder;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.Sum;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PCollectionView;

/**
 * Passes blocks on only if all of them together may be broadcast. A runner would load them first.
 */
final class WeighFirst extends PTransform<PCollection<Block>, PCollection<Block>> {
  private final double limit;

  WeighFirst(double limit) {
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
    private final double limit;

    CheckFn(PCollectionView<Long> total, double limit) {
      this.total = total;
      this.limit = limit;
    }

    @ProcessElement
    public void check(ProcessContext context) {
      if ((double) context.sideInput(total) > limit) {
        throw Quota.exceeded();
      }
      context.output(context.element());
    }
  }
}
