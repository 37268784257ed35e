package dev.joist.core.operator;

import dev.joist.core.block.KeyedRecord;
import dev.joist.core.block.RecordCursor;
import dev.joist.core.bytes.Slice;
import dev.joist.core.join.JoinType;
import dev.joist.core.join.JoinedRows;
import dev.joist.core.key.Tolerance;
import java.io.IOException;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * Joins each left record to the nearest right record of its key, in one pass that holds one record.
 *
 * @param type inner or left
 * @param tolerance how far the first fields of the positions may be apart; null for any distance
 */
public record AsOfMerge(AsOfOrder order, JoinType type, @Nullable Tolerance tolerance)
    implements Serializable {
  /**
   * The left records that found no match.
   *
   * @param unmatched those that have a key and a position
   * @param missing those that lack a field of either
   */
  public record Counts(long unmatched, long missing) {}

  public AsOfMerge {
    if (type != JoinType.INNER && type != JoinType.LEFT) {
      throw new IllegalArgumentException("An as-of join is inner or left, not " + type);
    }
  }

  /**
   * Joins a sorted partition of records that {@link AsOfOrder} describes, in the left records'
   * order.
   */
  public Counts join(RecordCursor sorted, JoinedRows out) throws IOException {
    Tolerance.Gauge gauge =
        tolerance == null ? Tolerance.Gauge.UNLIMITED : tolerance.gauge(order.inversion());
    HeldRecord nearest = new HeldRecord();
    @Nullable KeyedRecord[] sides = new KeyedRecord[2];
    Slice leftPosition = new Slice();
    Slice rightPosition = new Slice();
    long unmatched = 0;
    long missing = 0;
    while (sorted.next()) {
      KeyedRecord record = sorted.record();
      if (AsOfOrder.isRight(record)) {
        nearest.set(record);
        continue;
      }
      KeyedRecord match = nearest.withKeyOf(record);
      if (AsOfOrder.isUnmatchable(record)) {
        missing++;
      } else if (match == null
          || !gauge.isWithin(record.order(leftPosition), match.order(rightPosition))) {
        match = null;
        unmatched++;
      }
      if (match != null || type == JoinType.LEFT) {
        sides[0] = record;
        sides[1] = match;
        out.add(sides);
      }
    }
    return new Counts(unmatched, missing);
  }
}
