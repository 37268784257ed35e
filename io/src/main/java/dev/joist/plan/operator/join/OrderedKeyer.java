package dev.joist.plan.operator.join;

import dev.joist.core.block.KeyedRecord;
import dev.joist.core.block.RecordSink;
import dev.joist.core.block.Tally;
import dev.joist.core.bytes.ByteSink;
import dev.joist.core.operator.RecordStage;
import dev.joist.core.row.Row;
import dev.joist.core.row.RowEncoder;
import dev.joist.schema.RowKey;
import dev.joist.schema.RowKeyEncoder;
import dev.joist.source.infer.ComparedColumn;
import dev.joist.source.read.RowKeyer;
import java.io.IOException;
import java.util.List;

/** Records as a {@link Sweeper} wants them. */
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
  private final Sweeper sweeper;
  private final RowEncoder values;
  private final ByteSink sortKey = new ByteSink();
  private final ByteSink low = new ByteSink();
  private final ByteSink high = new ByteSink();
  private final KeyedRecord record = new KeyedRecord();

  private OrderedKeyer(
      int side, RowKey key, List<ComparedColumn> compared, Sweeper sweeper, RowEncoder values) {
    this.isLeft = side == 0;
    this.key = key.encoder();
    this.positions = compared.stream().map(position -> position.new Encoder()).toList();
    this.sweeper = sweeper;
    this.values = values;
  }

  static Factory of(
      int side,
      RowKey key,
      List<ComparedColumn> compared,
      Sweeper sweeper,
      RowEncoder.Factory values) {
    return () -> new OrderedKeyer(side, key, compared, sweeper, values.create());
  }

  @Override
  public KeyedRecord record(Row row, long position) {
    sortKey.clear();
    boolean complete = key.encode(row, sortKey);
    int keyLength = sortKey.size();
    if (positions.size() == 1) {
      complete &= positions.get(0).encode(row, position, sortKey);
    } else {
      boolean bounded = readEnd(0, row, position, low);
      bounded &= readEnd(1, row, position, high);
      complete &= bounded || sweeper.takesOpenEnds();
    }
    if (complete && isLeft) {
      sweeper.endLeft(sortKey, keyLength, position);
    } else if (complete) {
      sweeper.endRight(sortKey, keyLength, position, low.slice(), high.slice());
    } else if (isLeft) {
      sweeper.makeUnmatchable(sortKey);
    } else {
      sortKey.clear();
    }
    return record.setKey(sortKey, complete ? keyLength : 0).setValue(values.encode(row));
  }

  /** Leaves {@code end} empty if it is missing. */
  private boolean readEnd(int which, Row row, long position, ByteSink end) {
    end.clear();
    boolean present = positions.get(which).encode(row, position, end);
    if (!present) {
      end.clear();
    }
    return present;
  }

  @Override
  public void report(Tally tally) {
    positions.forEach(position -> position.report(tally));
  }
}
