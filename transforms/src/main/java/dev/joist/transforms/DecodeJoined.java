package dev.joist.transforms;

import dev.joist.Counting;
import dev.joist.core.block.Block;
import dev.joist.core.block.RecordCursor;
import dev.joist.core.bytes.Slice;
import dev.joist.core.step.Step;
import java.io.IOException;
import java.util.List;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.windowing.BoundedWindow;
import org.apache.beam.sdk.transforms.windowing.GlobalWindow;
import org.apache.beam.sdk.transforms.windowing.PaneInfo;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.WindowingStrategy;
import org.joda.time.Instant;

/**
 * The way out of a join: {@link JoinedBlocks} to results, each with the event time and window of
 * its left element, or of its right element if it has no left.
 */
final class DecodeJoined<L, R, OutT> extends DoFn<Block, OutT> {
  private final JoinResult<L, R, OutT> result;
  private final Coder<L> leftCoder;
  private final Coder<R> rightCoder;
  private final Coder<BoundedWindow> windows;

  private DecodeJoined(JoinResult<L, R, OutT> result, PCollection<L> left, PCollection<R> right) {
    this.result = result;
    this.leftCoder = left.getCoder();
    this.rightCoder = right.getCoder();
    this.windows = Stamp.windowCoder(left);
  }

  /** The results that {@code joined} holds, windowed as the two sides are. */
  static <L, R, OutT> PCollection<OutT> results(
      PCollection<Block> joined,
      JoinResult<L, R, OutT> result,
      PCollection<L> left,
      PCollection<R> right) {
    return joined
        .apply("Rewindow", ParDo.of(new IntoGlobalWindowFn()))
        .setCoder(joined.getCoder())
        .setWindowingStrategyInternal(WindowingStrategy.globalDefault())
        .apply("Decode", ParDo.of(new DecodeJoined<>(result, left, right)))
        .setCoder(result.coder(left.getCoder(), right.getCoder()))
        .setWindowingStrategyInternal(left.getWindowingStrategy());
  }

  @ProcessElement
  public void decode(ProcessContext context) throws IOException {
    SideReader<L> left = new SideReader<>(leftCoder, windows);
    SideReader<R> right = new SideReader<>(rightCoder, windows);
    Slice bytes = new Slice();
    Slice lastRight = new Slice();
    Instant blockTime = context.timestamp();
    Step.Output<OutT> out = Step.Output.of(context);
    RecordCursor pairs = context.element().cursor();
    while (pairs.next()) {
      left.moveTo(pairs.record().key(bytes));
      // The matches of a right element come together, and share it, as in CoGroupByKey's results.
      if (pairs.record().value(bytes).compare(lastRight) != 0) {
        right.moveTo(pairs.record().value(lastRight));
      }
      Stamp stamp = (left.isPresent() ? left : right).stamp();
      if (stamp.isGlobalAt(blockTime)) {
        out.accept(result.read(left, right));
      } else {
        stamp.output(result.read(left, right), out);
      }
    }
    Counting.add("results", context.element().records());
  }

  /**
   * Most results are in the global window at the start of time. If their block is too, Beam emits
   * them without the builder and the check that a time and a window of their own would take.
   */
  private static final class IntoGlobalWindowFn extends DoFn<Block, Block> {
    @ProcessElement
    public void move(ProcessContext context) {
      context.outputWindowedValue(
          context.element(),
          context.timestamp(),
          List.of(GlobalWindow.INSTANCE),
          PaneInfo.NO_FIRING);
    }
  }
}
