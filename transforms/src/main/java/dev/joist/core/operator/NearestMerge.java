package dev.joist.core.operator;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElseGet;

import dev.joist.core.block.KeyedRecord;
import dev.joist.core.block.Memory;
import dev.joist.core.block.RecordCursor;
import dev.joist.core.block.RecordSink;
import dev.joist.core.bytes.Slice;
import dev.joist.core.join.JoinType;
import dev.joist.core.join.JoinedRows;
import dev.joist.core.key.Midpoint;
import dev.joist.core.key.Tolerance;
import dev.joist.core.partition.Router;
import dev.joist.core.partition.Routing;
import dev.joist.core.partition.SplitPoints;
import dev.joist.core.sort.RecordOrder;
import java.io.IOException;
import java.io.Serializable;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Joins each left record to the right record of its key that is nearest in either direction, and to
 * the lower of two that are equally near. The left records between two right ones wait, on disk if
 * they are many.
 *
 * <p>The records are those of {@link AsOfOrder#GREATER_OR_EQUAL}, with one number or time as the
 * position, and eight bytes as the tie-break.
 *
 * @param type inner or left
 * @param tolerance null for any distance
 */
public record NearestMerge(JoinType type, @Nullable Tolerance tolerance) implements Serializable {
  /** What follows a right record's position. */
  private static final int RIGHT_TAIL = 2 + Long.BYTES;

  /** Compares two right records by their keys and positions. */
  private static int comparePlaces(KeyedRecord one, KeyedRecord other) {
    return Arrays.compareUnsigned(
        one.keyArray(),
        one.keyStart(),
        one.keyStart() + one.sortLength() - RIGHT_TAIL,
        other.keyArray(),
        other.keyStart(),
        other.keyStart() + other.sortLength() - RIGHT_TAIL);
  }

  /** Joins a sorted partition, in the left records' order. */
  public AsOfMerge.Counts join(RecordCursor sorted, JoinedRows out) throws IOException {
    try (RecordLog waiting = new RecordLog(Memory.bufferBytes())) {
      Sweep sweep = new Sweep(waiting, out);
      while (sorted.next()) {
        sweep.add(sorted.record());
      }
      sweep.release();
      return new AsOfMerge.Counts(sweep.unmatched, sweep.missing);
    }
  }

  private final class Sweep {
    private final RecordLog waiting;
    private final RecordLog.Cursor lefts;
    private final JoinedRows out;
    private final Tolerance.Gauge gauge =
        tolerance == null ? Tolerance.Gauge.UNLIMITED : tolerance.gauge(0);
    private final Midpoint midpoint = new Midpoint();
    private final @Nullable KeyedRecord[] sides = new KeyedRecord[2];
    private final Slice low = new Slice();
    private final Slice here = new Slice();
    private final Slice high = new Slice();

    /** The right records before and after those that wait. They may be of other keys. */
    private HeldRecord below = new HeldRecord();

    private HeldRecord above = new HeldRecord();
    private long unmatched;
    private long missing;

    Sweep(RecordLog waiting, JoinedRows out) {
      this.waiting = waiting;
      this.lefts = waiting.cursor();
      this.out = out;
    }

    void add(KeyedRecord record) throws IOException {
      boolean isRight = AsOfOrder.isRight(record);
      KeyedRecord next = above.get();
      // Until its position has passed, a right record may still lose to one with a greater
      // tie-break.
      if (next != null && (!isRight || comparePlaces(record, next) != 0)) {
        release();
      }
      if (isRight) {
        above.set(record);
      } else {
        waiting.add(record);
      }
    }

    void release() throws IOException {
      waiting.end();
      for (KeyedRecord left = lefts.record(); left != null; left = lefts.record()) {
        boolean matchable = !AsOfOrder.isUnmatchable(left);
        sides[0] = left;
        sides[1] = matchable ? nearest(left) : null;
        unmatched += matchable && sides[1] == null ? 1 : 0;
        missing += matchable ? 0 : 1;
        if (sides[1] != null || type == JoinType.LEFT) {
          out.add(sides);
        }
        lefts.advance();
      }
      waiting.clear();
      HeldRecord spare = below;
      below = above;
      above = spare;
      above.clear();
    }

    private @Nullable KeyedRecord nearest(KeyedRecord left) {
      KeyedRecord lower = below.withKeyOf(left);
      KeyedRecord higher = above.withKeyOf(left);
      left.order(here);
      KeyedRecord nearest =
          lower == null
                  || (higher != null
                      && midpoint.isPassed(lower.order(low), here, higher.order(high)))
              ? higher
              : lower;
      return nearest != null && gauge.isWithin(here, nearest.order(low)) ? nearest : null;
    }
  }

  /**
   * As {@link AsOfRouting}, but each sender also gives a partition a copy of the best right record
   * that it saw after that partition.
   */
  public record Routes(SplitPoints points) implements Routing {
    @Override
    public int partitions() {
      return points.partitions();
    }

    @Override
    public RecordSink into(Router router) {
      return new Sender(points, router);
    }
  }

  private static final class Sender implements RecordSink {
    private final SplitPoints points;
    private final Router router;
    private final RecordSink forwards;

    /** By partition: the right record that is the best match from below, of those sent there. */
    private final @Nullable HeldRecord[] firsts;

    Sender(SplitPoints points, Router router) {
      this.points = points;
      this.router = router;
      this.forwards = new AsOfRouting(points).into(router);
      this.firsts = new HeldRecord[points.partitions()];
    }

    private static boolean beats(KeyedRecord record, @Nullable KeyedRecord best) {
      if (best == null) {
        return true;
      }
      int places = comparePlaces(record, best);
      return places < 0 || (places == 0 && RecordOrder.BYTES.compare(record, best) > 0);
    }

    @Override
    public void add(KeyedRecord record) throws IOException {
      forwards.add(record);
      if (AsOfOrder.isRight(record)) {
        int partition = points.partition(record);
        HeldRecord first = requireNonNullElseGet(firsts[partition], HeldRecord::new);
        firsts[partition] = first;
        if (beats(record, first.get())) {
          first.set(record);
        }
      }
    }

    @Override
    public void flush() throws IOException {
      forwards.flush();
      KeyedRecord carried = null;
      int reach = 0;
      for (int partition = firsts.length - 1; partition >= 0; partition--) {
        if (carried != null && partition >= reach) {
          router.send(partition, carried);
        }
        HeldRecord first = firsts[partition];
        if (first != null && beats(requireNonNull(first.get()), carried)) {
          carried = requireNonNull(first.get());
          int length = carried.keyLength();
          reach =
              points.partition(
                  new KeyedRecord().setKey(carried.keyArray(), carried.keyStart(), length, length));
        }
        firsts[partition] = null;
      }
    }
  }
}
