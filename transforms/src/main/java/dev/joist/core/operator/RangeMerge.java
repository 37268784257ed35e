package dev.joist.core.operator;

import dev.joist.core.block.KeyedRecord;
import dev.joist.core.block.Memory;
import dev.joist.core.block.RecordCursor;
import dev.joist.core.block.RecordSink;
import dev.joist.core.bytes.ByteSink;
import dev.joist.core.bytes.Slice;
import dev.joist.core.bytes.Words;
import dev.joist.core.join.JoinType;
import dev.joist.core.join.JoinedRows;
import dev.joist.core.join.RowBuffer;
import dev.joist.core.partition.Router;
import dev.joist.core.partition.Routing;
import dev.joist.core.partition.SplitPoints;
import dev.joist.core.sort.CurrentKey;
import dev.joist.core.sort.RecordOrder;
import java.io.Closeable;
import java.io.IOException;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * Joins each left record to the right records of its key whose range holds its value. It sweeps
 * over both in order, so every range that it looks at either matches or is dropped for good. The
 * open ranges spill to disk.
 *
 * <pre>
 * left         key | value | 01 | tie-break | 01
 * right        key | low   | 00 if low counts, else 02 | high | its length (4 bytes) | 00
 * unmatchable        01
 * </pre>
 *
 * <p>A value, a low and a high are ascending key fields. A low that is no bound is 00, and such a
 * high FF. The key is empty in a join with no key.
 *
 * @param type inner or left
 */
public record RangeMerge(JoinType type, End low, End high) implements Serializable {
  /** Whether a range holds the value at one of its ends. */
  public enum End {
    INCLUDED,
    EXCLUDED
  }

  private static final int RIGHT = 0;
  private static final int LEFT = 1;
  private static final int LEFT_TAIL = 2 + Long.BYTES;
  private static final int RIGHT_TAIL = Integer.BYTES + 1;

  /** Few enough open ranges not to be worth clearing out. */
  private static final int FEW = 16;

  /** Ends a left record's sort key, which so far is its key and its value. */
  public static void endLeft(ByteSink sortKey, long tieBreak) {
    sortKey.write(LEFT);
    sortKey.writeLong(tieBreak);
    sortKey.write(LEFT);
  }

  /** Ends a right record's sort key, which so far is its key. An empty end is no bound. */
  public void endRight(ByteSink sortKey, Slice from, Slice to) {
    writeEnd(from, 0, sortKey);
    sortKey.write(low == End.INCLUDED ? LEFT - 1 : LEFT + 1);
    int start = sortKey.size();
    writeEnd(to, 0xFF, sortKey);
    sortKey.writeInt(sortKey.size() - start);
    sortKey.write(RIGHT);
  }

  private static void writeEnd(Slice end, int unbounded, ByteSink sortKey) {
    if (end.length() == 0) {
      sortKey.write(unbounded);
    } else {
      sortKey.write(end);
    }
  }

  /**
   * Replaces the sort key of a left record whose key or value is missing. Its key is then empty.
   */
  public static void makeUnmatchable(ByteSink sortKey) {
    sortKey.clear();
    sortKey.write(LEFT);
  }

  private static boolean isRight(KeyedRecord record) {
    return record.keyArray()[record.keyStart() + record.sortLength() - 1] == RIGHT;
  }

  private static Slice highOf(KeyedRecord right, Slice into) {
    int end = right.keyStart() + right.sortLength() - RIGHT_TAIL;
    int length = Words.getInt(right.keyArray(), end);
    return into.set(right.keyArray(), end - length, length);
  }

  /** A left record's value, or a right one's low end. */
  private static Slice position(KeyedRecord record, Slice into) {
    int tail = isRight(record) ? 1 + highOf(record, into).length() + RIGHT_TAIL : LEFT_TAIL;
    return into.set(
        record.keyArray(),
        record.keyStart() + record.keyLength(),
        record.sortLength() - record.keyLength() - tail);
  }

  /**
   * Range partitions that may cut through a key: a right record goes to each one that its range
   * reaches.
   */
  public record Routes(SplitPoints points) implements Routing {
    @Override
    public int partitions() {
      return points.partitions();
    }

    @Override
    public RecordSink into(Router router) {
      RecordSink lefts = points.into(router);
      ByteSink end = new ByteSink();
      KeyedRecord last = new KeyedRecord();
      Slice view = new Slice();
      return record -> {
        if (!isRight(record)) {
          lefts.add(record);
          return;
        }
        end.clear();
        end.write(record.key(view));
        end.write(highOf(record, view));
        end.write(LEFT + 1);
        int to = points.partition(last.setKey(end, record.keyLength()));
        for (int partition = points.partition(record); partition <= to; partition++) {
          router.send(partition, record);
        }
      };
    }
  }

  /** Joins a sorted partition, in the left records' order. */
  public AsOfMerge.Counts join(RecordCursor sorted, JoinedRows out) throws IOException {
    CurrentKey key = new CurrentKey(RecordOrder.BYTES);
    @Nullable KeyedRecord[] sides = new KeyedRecord[2];
    Slice here = new Slice();
    long unmatched = 0;
    long missing = 0;
    try (OpenRanges open = new OpenRanges()) {
      while (sorted.next()) {
        KeyedRecord record = sorted.record();
        if (key.moveTo(record)) {
          open.clear();
        }
        if (isRight(record)) {
          open.add(record, position(record, here));
          continue;
        }
        sides[0] = record;
        boolean matchable = record.sortLength() > 1;
        if (matchable && open.match(position(record, here), sides, out)) {
          continue;
        }
        unmatched += matchable ? 1 : 0;
        missing += matchable ? 0 : 1;
        if (type == JoinType.LEFT) {
          sides[1] = null;
          out.add(sides);
        }
      }
    }
    return new AsOfMerge.Counts(unmatched, missing);
  }

  /**
   * The ranges that have begun. Those that have ended are cleared out once they may be half of
   * them.
   */
  private final class OpenRanges implements Closeable {
    private final Slice view = new Slice();
    private RowBuffer ranges = new RowBuffer(Memory.bufferBytes() / 4);
    private RowBuffer spare = new RowBuffer(Memory.bufferBytes() / 4);
    private long size;
    private long sizeWhenCleared;

    void add(KeyedRecord range, Slice from) throws IOException {
      if (size > 2 * sizeWhenCleared + FEW) {
        dropBelow(from);
      }
      ranges.add(range);
      size++;
    }

    /** Hands over a row for each range that holds a value, and says whether there was any. */
    boolean match(Slice value, @Nullable KeyedRecord[] sides, JoinedRows out) throws IOException {
      long matches = 0;
      for (KeyedRecord range = ranges.first(); range != null; range = ranges.next()) {
        if (reaches(range, value)) {
          sides[1] = range;
          out.add(sides);
          matches++;
        }
      }
      if (size > 2 * matches) {
        dropBelow(value);
      }
      return matches > 0;
    }

    private boolean reaches(KeyedRecord range, Slice value) {
      int side = highOf(range, view).compare(value);
      return side > 0 || (side == 0 && high == End.INCLUDED);
    }

    private void dropBelow(Slice position) throws IOException {
      size = 0;
      for (KeyedRecord range = ranges.first(); range != null; range = ranges.next()) {
        if (reaches(range, position)) {
          spare.add(range);
          size++;
        }
      }
      RowBuffer emptied = ranges;
      emptied.clear();
      ranges = spare;
      spare = emptied;
      sizeWhenCleared = size;
    }

    /** Forgets all ranges. More may then be added. */
    @Override
    public void close() throws IOException {
      clear();
    }

    void clear() throws IOException {
      ranges.clear();
      spare.clear();
      size = 0;
      sizeWhenCleared = 0;
    }
  }
}
