package dev.joist.core.join;

import dev.joist.core.block.Block;
import dev.joist.core.block.BlockCursor;
import dev.joist.core.step.Step;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.join.CoGbkResult;
import org.apache.beam.sdk.transforms.join.CoGroupByKey;
import org.apache.beam.sdk.transforms.join.KeyedPCollectionTuple;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PCollectionList;
import org.apache.beam.sdk.values.TupleTag;

/**
 * The cogroup strategy: {@code CoGroupByKey} over blocks, then a hash join in each group. Its input
 * has one collection for each input of the join, routed by a {@link JoinPlan}.
 */
public final class CoGroupJoin<OutT>
    extends PTransform<PCollectionList<KV<Integer, Block>>, PCollection<OutT>> {
  /** {@code CoGroupByKey} cannot hold more elements than this in a group on Flink. */
  public static final int MAX_BLOCKS_IN_GROUP = 10_000;

  private final JoinShape shape;
  private final JoinConsumer<OutT> consumer;
  private final Coder<OutT> coder;

  public CoGroupJoin(JoinShape shape, JoinConsumer<OutT> consumer, Coder<OutT> coder) {
    this.shape = shape;
    this.consumer = consumer;
    this.coder = coder;
  }

  private static TupleTag<Block> tag(int input) {
    return new TupleTag<>("input-" + input);
  }

  @Override
  public PCollection<OutT> expand(PCollectionList<KV<Integer, Block>> inputs) {
    KeyedPCollectionTuple<Integer> tuple = KeyedPCollectionTuple.empty(inputs.getPipeline());
    for (int input = 0; input < inputs.size(); input++) {
      tuple = tuple.and(tag(input), inputs.get(input));
    }
    return tuple
        .apply("Shuffle", CoGroupByKey.create())
        .apply("Join", Step.of(new Joining<>(shape, consumer)))
        .setCoder(coder);
  }

  private record Joining<OutT>(JoinShape shape, JoinConsumer<OutT> consumer)
      implements Step.Work<KV<Integer, CoGbkResult>, OutT> {
    @Override
    public void process(KV<Integer, CoGbkResult> group, Step.Output<OutT> out) throws IOException {
      for (int input = 0; input < shape.inputs(); input++) {
        group.getValue().getAll(tag(input)).forEach(block -> consumer.carry(block, out));
      }
      consumer.consume(group.getKey(), rows -> join(group.getValue(), rows), out);
    }

    private JoinCounts join(CoGbkResult group, JoinedRows rows) throws IOException {
      List<Block> held = new ArrayList<>();
      for (int input = 0; input < shape.inputs(); input++) {
        if (input != shape.streamed()) {
          group.getAll(tag(input)).forEach(held::add);
        }
      }
      HashJoin join = new HashJoin(new JoinTable(shape, held, 1), new BitSet(), rows);
      BlockCursor.feed(group.getAll(tag(shape.streamed())), join);
      join.finish();
      return join.counts();
    }
  }
}
