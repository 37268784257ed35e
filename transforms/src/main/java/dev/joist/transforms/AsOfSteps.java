package dev.joist.transforms;

import dev.joist.Counting;
import dev.joist.UsageException;
import dev.joist.core.block.Block;
import dev.joist.core.block.RecordCursor;
import dev.joist.core.bytes.Slice;
import dev.joist.core.join.JoinCounts;
import dev.joist.core.join.JoinType;
import dev.joist.core.key.Tolerance;
import dev.joist.core.operator.AsOfMerge;
import dev.joist.core.operator.AsOfOrder;
import dev.joist.core.operator.AsOfRouting;
import dev.joist.core.planning.JoinRules;
import dev.joist.core.planning.PartitionBlocks;
import dev.joist.core.planning.RangeRules;
import dev.joist.core.planning.Statistics;
import dev.joist.key.KeyEncoder;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.apache.beam.sdk.transforms.display.DisplayData;
import org.apache.beam.sdk.values.PCollection;
import org.jspecify.annotations.Nullable;

/**
 * What an as-of join is asked for, and its pipeline from the sides to {@link JoinedBlocks}.
 *
 * @param keys null in a join with no key
 * @param tolerance as yet unchecked against the kind of the positions; null for none
 */
record AsOfSteps<L, R>(
    JoinType type,
    AsOfOrder order,
    KeyPair<L, R> positions,
    @Nullable KeyPair<L, R> keys,
    @Nullable Tolerance tolerance) {
  AsOfSteps<L, R> withKeys(KeyPair<L, R> chosen) {
    return new AsOfSteps<>(type, order, positions, chosen, tolerance);
  }

  AsOfSteps<L, R> withTolerance(Tolerance chosen) {
    return new AsOfSteps<>(type, order, positions, keys, chosen);
  }

  void display(DisplayData.Builder builder) {
    builder
        .add(DisplayData.item("type", type.name()))
        .add(DisplayData.item("where", positions.left() + " " + order + " " + positions.right()))
        .addIfNotNull(
            DisplayData.item("on", keys == null ? null : keys.left() + " = " + keys.right()))
        .addIfNotNull(DisplayData.item("tolerance", Objects.toString(tolerance, null)));
  }

  PCollection<Block> join(PCollection<L> left, PCollection<R> right, Tuning tuning) {
    KeyPair.Encoders<L, R> at = positions.encoders(left.getCoder(), right.getCoder());
    KeyPair.Encoders<L, R> by =
        keys == null ? null : keys.encoders(left.getCoder(), right.getCoder());
    AsOfLayout<L> lefts =
        new AsOfLayout<>(order, left.getCoder(), by == null ? null : by.left(), at.left());
    AsOfLayout<R> rights =
        new AsOfLayout<>(order, right.getCoder(), by == null ? null : by.right(), at.right());
    AsOfMerge merge =
        new AsOfMerge(order, type, tolerance == null ? null : fit(tolerance, at.left().kinds()));
    return tuning
        .route(
            EncodeBlocks.sides(
                left, lefts::writeLeft, right, rights::writeRight, tuning.compression()),
            RangeRules.Cuts.ANYWHERE,
            planner(tuning))
        .apply("Merge", tuning.merge((partition, sorted, out) -> pack(merge, sorted, out)));
  }

  /** The tolerance for positions of these kinds. A number serves for doubles too. */
  private Tolerance fit(Tolerance asked, List<String> kinds) {
    if (asked instanceof Tolerance.OfNumber number && kinds.equals(List.of(KeyEncoder.DOUBLE))) {
      return new Tolerance.OfDouble(number.limit().doubleValue());
    }
    String measured = asked instanceof Tolerance.OfTime ? KeyEncoder.DATE : KeyEncoder.NUMBER;
    if (!kinds.equals(List.of(measured))) {
      throw new UsageException(
          "the tolerance does not fit the position (%s), which is %s; give a Duration for one date or time, or a number for one number"
              .formatted(positions.left(), kinds));
    }
    return asked;
  }

  private static PartitionBlocks.Planner planner(Tuning tuning) {
    return samples ->
        AsOfRouting.of(
            samples.inputs().stream().map(Statistics::keys).toList(),
            tuning.ranges().partitions(JoinRules.bytes(samples.inputs())));
  }

  private static void pack(AsOfMerge merge, RecordCursor sorted, Consumer<Block> out)
      throws IOException {
    JoinedBlocks blocks = new JoinedBlocks(out);
    Slice left = new Slice();
    Slice right = new Slice();
    AsOfMerge.Counts counts =
        merge.join(
            sorted,
            sides ->
                blocks.add(
                    JoinedBlocks.valueOf(sides[0], left),
                    sides[1] == null
                        ? JoinedBlocks.ABSENT
                        : AsOfLayout.rightValue(sides[1], right)));
    blocks.flush();
    Counting.add(JoinCounts.unmatched(0), counts.unmatched());
    Counting.add(JoinCounts.missing(0), counts.missing());
  }
}
