package dev.joist.plan.operator.join;

import dev.joist.core.block.KeyedRecord;
import dev.joist.core.block.RecordSink;
import dev.joist.core.block.Tally;
import dev.joist.core.bytes.ByteSink;
import dev.joist.core.operator.AsOfOrder;
import dev.joist.core.operator.RangeMerge;
import dev.joist.core.operator.RecordStage;
import dev.joist.core.row.Row;
import dev.joist.core.row.RowEncoder;
import dev.joist.plan.operator.ComparedColumn;
import dev.joist.schema.RowKey;
import dev.joist.schema.RowKeyEncoder;
import dev.joist.source.read.RowKeyer;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Records as {@link AsOfOrder} or {@link RangeMerge} wants them. */
final class OrderedKeyer implements RowKeyer {
  /** Drops the right records that can match nothing, which are given no sort key. */
  static final RecordStage WITHOUT_UNMATCHABLE =
      out ->
          new RecordSink() {
            @Override
            public void add(KeyedRecord record) throws IOException {
              if (record.sortLength() > 0) {
                out.add(record);
              }
            }

            @Override
            public void flush() throws IOException {
              out.flush();
            }
          };

  private final boolean isLeft;
  private final RowKeyEncoder key;
  private final List<ComparedColumn.Encoder> positions;
  private final @Nullable AsOfOrder order;
  private final RowEncoder values;
  private final ByteSink sortKey = new ByteSink();
  private final ByteSink high = new ByteSink();
  private final KeyedRecord record = new KeyedRecord();

  private OrderedKeyer(
      int side,
      RowKey key,
      List<ComparedColumn> compared,
      @Nullable AsOfOrder order,
      RowEncoder values) {
    this.isLeft = side == 0;
    this.key = key.encoder();
    this.positions = compared.stream().map(position -> position.new Encoder()).toList();
    this.order = order;
    this.values = values;
  }

  /** The order is null in a range join. */
  static Factory of(
      int side,
      RowKey key,
      List<ComparedColumn> compared,
      @Nullable AsOfOrder order,
      RowEncoder.Factory values) {
    return () -> new OrderedKeyer(side, key, compared, order, values.create());
  }

  @Override
  public KeyedRecord record(Row row, long position) {
    sortKey.clear();
    high.clear();
    boolean complete = key.encode(row, sortKey);
    int keyLength = sortKey.size();
    complete &= positions.get(0).encode(row, position, sortKey);
    complete &= positions.size() == 1 || positions.get(1).encode(row, position, high);
    if (complete) {
      end(keyLength, position);
    } else if (!isLeft) {
      sortKey.clear();
    } else if (order == null) {
      RangeMerge.makeUnmatchable(sortKey);
    } else {
      AsOfOrder.makeUnmatchable(sortKey);
    }
    return record.setKey(sortKey, complete ? keyLength : 0).setValue(values.encode(row));
  }

  private void end(int keyLength, long position) {
    if (order == null && isLeft) {
      RangeMerge.endLeft(sortKey, position);
    } else if (order == null) {
      RangeMerge.endRight(sortKey, high.slice());
    } else if (isLeft) {
      order.endLeft(sortKey, keyLength);
    } else {
      order.startTieBreak(sortKey, keyLength);
      sortKey.writeLong(position);
      AsOfOrder.endRight(sortKey);
    }
  }

  @Override
  public void report(Tally tally) {
    positions.forEach(position -> position.report(tally));
  }
}
