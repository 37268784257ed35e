package dev.joist.plan.operator.join;

import dev.joist.core.block.RecordCursor;
import dev.joist.core.bytes.ByteSink;
import dev.joist.core.bytes.Slice;
import dev.joist.core.join.JoinedRows;
import dev.joist.core.operator.AsOfMerge;
import dev.joist.core.operator.AsOfOrder;
import dev.joist.core.operator.AsOfRouting;
import dev.joist.core.operator.NearestMerge;
import dev.joist.core.operator.RangeMerge;
import dev.joist.core.partition.Routing;
import dev.joist.core.partition.SplitPoints;
import java.io.IOException;
import java.io.Serializable;

/** One kind of join by order: its records' sort keys, their routing, and the sweep over them. */
sealed interface Sweeper extends Serializable {
  /** Ends a left record's sort key, which so far is its key and its value. */
  void endLeft(ByteSink sortKey, int keyLength, long position);

  /**
   * Ends a right record's sort key. That is so far its key, and its value if it has only one; the
   * ends of a range are given apart, and are empty if missing.
   */
  void endRight(ByteSink sortKey, int keyLength, long position, Slice low, Slice high);

  /** Replaces the sort key of a left record whose key or value is missing. */
  void makeUnmatchable(ByteSink sortKey);

  default boolean takesOpenEnds() {
    return false;
  }

  Routing routing(SplitPoints points);

  AsOfMerge.Counts join(RecordCursor sorted, JoinedRows out) throws IOException;

  /**
   * An as-of join.
   *
   * @param bothWays whether the nearest row may also lie against the order
   */
  record AsOf(AsOfMerge merge, boolean bothWays) implements Sweeper {
    @Override
    public void endLeft(ByteSink sortKey, int keyLength, long position) {
      merge.order().endLeft(sortKey, keyLength);
    }

    @Override
    public void endRight(ByteSink sortKey, int keyLength, long position, Slice low, Slice high) {
      merge.order().startTieBreak(sortKey, keyLength);
      sortKey.writeLong(position);
      AsOfOrder.endRight(sortKey);
    }

    @Override
    public void makeUnmatchable(ByteSink sortKey) {
      AsOfOrder.makeUnmatchable(sortKey);
    }

    @Override
    public Routing routing(SplitPoints points) {
      return bothWays ? new NearestMerge.Routes(points) : new AsOfRouting(points);
    }

    @Override
    public AsOfMerge.Counts join(RecordCursor sorted, JoinedRows out) throws IOException {
      return bothWays
          ? new NearestMerge(merge.type(), merge.tolerance()).join(sorted, out)
          : merge.join(sorted, out);
    }
  }

  /** A range join. */
  record Ranges(RangeMerge merge, boolean takesOpenEnds) implements Sweeper {
    @Override
    public void endLeft(ByteSink sortKey, int keyLength, long position) {
      RangeMerge.endLeft(sortKey, position);
    }

    @Override
    public void endRight(ByteSink sortKey, int keyLength, long position, Slice low, Slice high) {
      merge.endRight(sortKey, low, high);
    }

    @Override
    public void makeUnmatchable(ByteSink sortKey) {
      RangeMerge.makeUnmatchable(sortKey);
    }

    @Override
    public Routing routing(SplitPoints points) {
      return new RangeMerge.Routes(points);
    }

    @Override
    public AsOfMerge.Counts join(RecordCursor sorted, JoinedRows out) throws IOException {
      return merge.join(sorted, out);
    }
  }
}
