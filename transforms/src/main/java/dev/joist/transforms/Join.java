package dev.joist.transforms;

import dev.joist.UsageException;
import dev.joist.block.BlockCompression;
import dev.joist.core.block.Block;
import dev.joist.core.block.BlockCursor;
import dev.joist.core.block.RecordSink;
import dev.joist.core.block.Tally;
import dev.joist.core.join.BroadcastJoin;
import dev.joist.core.join.CoGroupJoin;
import dev.joist.core.join.JoinShape;
import dev.joist.core.join.JoinType;
import dev.joist.core.join.MergeJoin;
import dev.joist.core.planning.JoinRules;
import dev.joist.core.planning.PartitionBlocks;
import dev.joist.core.planning.RangeRules;
import dev.joist.core.planning.SizeGuard;
import dev.joist.core.sort.RecordOrder;
import dev.joist.core.step.HoldWatermark;
import dev.joist.key.KeyType;
import dev.joist.key.Keys;
import dev.joist.partition.Sizing;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.SerializableFunction;
import org.apache.beam.sdk.transforms.display.DisplayData;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PCollectionList;
import org.jspecify.annotations.Nullable;

/**
 * Joins the collection that it is applied to, the left, with another, the right. A key with a
 * missing field matches nothing. The result has no order. Windowed sides are joined window by
 * window. A result has the event time of its left element, or of its right element if it has no
 * left.
 *
 * <pre>{@code
 * PCollection<KV<Reading, Optional<Station>>> named =
 *     readings.apply(Join.left(stations).on(Reading::station, Station::id, Keys.text()));
 * }</pre>
 */
public final class Join<L, R, OutT> extends PTransform<PCollection<L>, PCollection<OutT>> {
  /** How the rows meet. All strategies give the same result. */
  public enum Strategy {
    /** The default: sorts both sides together. Any key may exceed the heap, on either side. */
    TAGGED,
    /** {@code CoGroupByKey}, then a hash join. A key that is huge on both sides is refused. */
    COGROUP,
    /** Hashes the right side on each worker, and shuffles nothing. A large one is refused. */
    BROADCAST
  }

  private final transient JoinSides<L, R, OutT> sides;
  private final Strategy strategy;
  private final Tuning tuning;

  private Join(JoinSides<L, R, OutT> sides, Strategy strategy, Tuning tuning) {
    this.sides = sides;
    this.strategy = strategy;
    this.tuning = tuning;
  }

  private Join(JoinSides<L, R, OutT> sides) {
    this(sides, Strategy.TAGGED, Tuning.DEFAULT);
  }

  /** Each pair of elements with equal keys. */
  public static <R> Pairs<R, R> inner(PCollection<R> right) {
    return new Pairs<>(new Right<>(JoinType.INNER, right, new JoinResult.Always<>()));
  }

  /** Each pair, and each left element that has no match. */
  public static <R> Pairs<R, Optional<R>> left(PCollection<R> right) {
    return new Pairs<>(new Right<>(JoinType.LEFT, right, new JoinResult.Maybe<>()));
  }

  /** Each pair, and each right element that has no match. */
  public static <R> OuterPairs<R, R> right(PCollection<R> right) {
    return new OuterPairs<>(new Right<>(JoinType.RIGHT, right, new JoinResult.Always<>()));
  }

  /** Each pair, and each element of either side that has no match. */
  public static <R> OuterPairs<R, Optional<R>> full(PCollection<R> right) {
    return new OuterPairs<>(new Right<>(JoinType.FULL, right, new JoinResult.Maybe<>()));
  }

  /** The left elements that have a match, once each. */
  public static <R> Filter<R> semi(PCollection<R> right) {
    return new Filter<>(JoinType.SEMI, right);
  }

  /** The left elements that have no match. */
  public static <R> Filter<R> anti(PCollection<R> right) {
    return new Filter<>(JoinType.ANTI, right);
  }

  /** Joins by this strategy instead of {@link Strategy#TAGGED}. */
  public Join<L, R, OutT> withStrategy(Strategy chosen) {
    return new Join<>(sides, chosen, tuning);
  }

  /** Makes so many partitions; a cogroup takes more if they would be too large. */
  public Join<L, R, OutT> withPartitions(int partitions) {
    return new Join<>(sides, strategy, tuning.withPartitions(partitions));
  }

  /** Plans for these workers. By default the plan is for one worker like that which makes it. */
  public Join<L, R, OutT> withWorkers(Sizing workers) {
    return new Join<>(sides, strategy, tuning.withWorkers(workers));
  }

  /** Compresses the shuffle and the sorter's spill files. By default they are not compressed. */
  public Join<L, R, OutT> withCompression(BlockCompression compression) {
    return new Join<>(sides, strategy, tuning.withCompression(compression));
  }

  @Override
  public PCollection<OutT> expand(PCollection<L> left) {
    PCollectionList<Block> blocks = sides.encode(left, tuning.compression());
    JoinShape shape = sides.shape();
    PCollection<Block> joined =
        switch (strategy) {
          case TAGGED ->
              tuning
                  .route(blocks, RangeRules.Cuts.BETWEEN_KEYS, partitions(shape, tuning))
                  .apply(
                      "Merge",
                      tuning.merge(new MergeJoin<>(shape, RecordOrder.BYTES, JoinedBlocks::pack)));
          case COGROUP ->
              tuning
                  .route(blocks, RangeRules.Cuts.BETWEEN_KEYS, groups(shape, tuning))
                  .apply(
                      "Cogroup", new CoGroupJoin<>(shape, JoinedBlocks::pack, JoinedBlocks.CODER));
          case BROADCAST -> broadcast(blocks.get(0), blocks.get(1));
        };
    return sides.decode(joined, left);
  }

  private PCollection<Block> broadcast(PCollection<Block> left, PCollection<Block> right) {
    PCollection<Block> held = right.apply("Check size", new SizeGuard(broadcastLimit(tuning)));
    PCollection<Block> joined =
        PartitionBlocks.seed(left)
            .apply(
                "Broadcast",
                new BroadcastJoin<>(
                    sides.shape(),
                    held,
                    new StreamedBlocks(),
                    0,
                    JoinedBlocks::pack,
                    JoinedBlocks.CODER));
    // Right elements with no match come from a last step, which runs at the end of time.
    return sides.type().keepsUnmatched(1) ? HoldWatermark.untilLast(joined) : joined;
  }

  private static PartitionBlocks.Planner partitions(JoinShape shape, Tuning tuning) {
    return samples ->
        new JoinRules(shape, tuning.sizing(), tuning.partitions()).tagged(samples.inputs());
  }

  /** The number of partitions that was asked for is only the least. */
  private static PartitionBlocks.Planner groups(JoinShape shape, Tuning tuning) {
    return samples -> {
      JoinRules.Groups groups =
          new JoinRules(shape, tuning.sizing(), tuning.partitions())
              .cogroup(samples.inputs(), count -> samples.bundles());
      if (groups.objection().isPresent()) {
        groups =
            new JoinRules(shape, tuning.sizing(), null)
                .cogroup(samples.inputs(), count -> samples.bundles());
      }
      if (groups.objection().isPresent()) {
        throw new UsageException(
            "this join is too large for CoGroupByKey, because "
                + groups.objection().get()
                + "; use the TAGGED strategy");
      }
      return groups.plan();
    };
  }

  private static SizeGuard.Limit broadcastLimit(Tuning tuning) {
    return bytes -> {
      long limit = JoinRules.broadcastLimit(tuning.sizing());
      if (bytes > limit) {
        throw new UsageException(
            "the right side takes %d bytes, and a broadcast may take %d; use the TAGGED strategy"
                .formatted(bytes, limit));
      }
    };
  }

  @Override
  public void populateDisplayData(DisplayData.Builder builder) {
    builder
        .add(DisplayData.item("type", sides.type().name()))
        .add(DisplayData.item("leftKey", sides.keys().left().toString()))
        .add(DisplayData.item("rightKey", sides.keys().right().toString()))
        .add(DisplayData.item("strategy", strategy.name()));
    tuning.display(builder);
  }

  /** Streams the left side past a broadcast, a block at a time. */
  private static final class StreamedBlocks implements BroadcastJoin.StreamedSide<Block> {
    @Override
    public int partition(Block block) {
      return 0;
    }

    @Override
    public Tally read(Block block, RecordSink out) throws IOException {
      BlockCursor.feed(List.of(block), out);
      return new Tally();
    }
  }

  /** The right side of a join that gives pairs, and how it appears in them. */
  private record Right<R, B>(JoinType type, PCollection<R> elements, JoinResult.Side<R, B> side) {
    <L, A> Join<L, R, KV<A, B>> pair(
        JoinResult.Side<L, A> left, KeyType<L> leftKey, KeyType<R> rightKey) {
      return new Join<>(
          new JoinSides<>(
              type, elements, new KeyPair<>(leftKey, rightKey), new JoinResult.Pair<>(left, side)));
    }
  }

  /** A join that needs its keys, and whose results all have a left element. */
  public static final class Pairs<R, B> {
    private final Right<R, B> right;

    private Pairs(Right<R, B> right) {
      this.right = right;
    }

    /** Matches by a key type for each side. Their fields must be of the same kinds. */
    public <L> Join<L, R, KV<L, B>> on(KeyType<L> leftKey, KeyType<R> rightKey) {
      return right.pair(new JoinResult.Always<L>(), leftKey, rightKey);
    }

    /** Matches by what the two functions give. */
    public <L, K> Join<L, R, KV<L, B>> on(
        SerializableFunction<L, @Nullable K> leftKey,
        SerializableFunction<R, @Nullable K> rightKey,
        KeyType<K> keys) {
      return on(Keys.of(leftKey, keys), Keys.of(rightKey, keys));
    }
  }

  /** A join that needs its keys, and whose results may lack a left element. */
  public static final class OuterPairs<R, B> {
    private final Right<R, B> right;

    private OuterPairs(Right<R, B> right) {
      this.right = right;
    }

    /** Matches by a key type for each side. Their fields must be of the same kinds. */
    public <L> Join<L, R, KV<Optional<L>, B>> on(KeyType<L> leftKey, KeyType<R> rightKey) {
      return right.pair(new JoinResult.Maybe<L>(), leftKey, rightKey);
    }

    /** Matches by what the two functions give. */
    public <L, K> Join<L, R, KV<Optional<L>, B>> on(
        SerializableFunction<L, @Nullable K> leftKey,
        SerializableFunction<R, @Nullable K> rightKey,
        KeyType<K> keys) {
      return on(Keys.of(leftKey, keys), Keys.of(rightKey, keys));
    }
  }

  /** A join that needs its keys, and whose results are left elements. */
  public static final class Filter<R> {
    private final JoinType type;
    private final PCollection<R> right;

    private Filter(JoinType type, PCollection<R> right) {
      this.type = type;
      this.right = right;
    }

    /** Matches by a key type for each side. Their fields must be of the same kinds. */
    public <L> Join<L, R, L> on(KeyType<L> leftKey, KeyType<R> rightKey) {
      return new Join<>(
          new JoinSides<>(
              type, right, new KeyPair<>(leftKey, rightKey), new JoinResult.LeftOnly<L, R>()));
    }

    /** Matches by what the two functions give. */
    public <L, K> Join<L, R, L> on(
        SerializableFunction<L, @Nullable K> leftKey,
        SerializableFunction<R, @Nullable K> rightKey,
        KeyType<K> keys) {
      return on(Keys.of(leftKey, keys), Keys.of(rightKey, keys));
    }
  }
}
