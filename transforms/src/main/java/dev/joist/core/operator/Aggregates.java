package dev.joist.core.operator;

import static java.util.Objects.requireNonNull;

import dev.joist.core.block.KeyedRecord;
import dev.joist.core.block.RecordSink;
import dev.joist.core.bytes.ByteSink;
import dev.joist.core.bytes.Slice;
import dev.joist.core.bytes.Words;
import dev.joist.core.row.ColumnType;
import dev.joist.core.row.Packed;
import dev.joist.core.row.PackedRow;
import dev.joist.core.sort.CurrentKey;
import dev.joist.core.sort.RecordOrder;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;

/**
 * One row for each group. Most aggregates merge states. Those that need a group's values in order
 * get them from the sorter, as records of their own, so that they are exact for a group of any
 * size.
 *
 * <pre>
 * a group's states   key |                                  | states
 * a distinct value   key | the aggregate's place | the value | how often it occurs
 * </pre>
 *
 * <p>The states sort first, so a quantile knows its count before its values come.
 *
 * @param totals one for each column of the result; a count where that is an ordered aggregate
 * @param ordered by their places, ascending
 */
public record Aggregates(
    List<Total> totals, List<Ordered> ordered, List<ColumnType> types, RecordOrder order)
    implements Operator {
  /** An ordered aggregate, and its place among the columns. */
  public record Ordered(int place, OrderedAggregate aggregate) implements Serializable {}

  @Override
  public RecordSink into(Output out) {
    return new Reducer(out);
  }

  /** The same for an input that is one group, which has its row even if it has no records. */
  public Operator whole() {
    return out -> {
      Reducer reducer = new Reducer(out);
      reducer.open = true;
      return reducer;
    };
  }

  /** Before the shuffle: counts the values of the ordered aggregates, and makes their records. */
  public static final class DistinctValues {
    private final RecordSink counts;
    private final ByteSink sortKey = new ByteSink();
    private final ByteSink once = new ByteSink();
    private final KeyedRecord occurrence = new KeyedRecord();

    public DistinctValues(long budget, RecordSink out) {
      this.counts = new HashTotals(List.of(Total.Count.INSTANCE), budget, out);
      Packed.writeField(1, once);
    }

    /**
     * Takes a value of one group for an aggregate, which is given by its place among the ordered.
     */
    public void add(Slice key, int aggregate, Slice value) throws IOException {
      sortKey.clear();
      sortKey.write(key);
      sortKey.writeInt(aggregate);
      sortKey.write(value);
      counts.add(occurrence.setKey(sortKey, key.length()).setValue(once.slice()));
    }

    public void flush() throws IOException {
      counts.flush();
    }
  }

  private final class Reducer implements RecordSink {
    private final Output out;
    private final CurrentKey key = new CurrentKey(order);
    private final Totals group = new Totals(totals);
    private final List<OrderedAggregate.Walk> walks =
        ordered.stream().map(each -> each.aggregate().walk(types.get(each.place()))).toList();
    private final Packed.Fields fields = new Packed.Fields();
    private final PackedRow row = new PackedRow(types);
    private final ByteSink packed = new ByteSink();
    private final KeyedRecord keyed = new KeyedRecord();
    private final Slice view = new Slice();
    private boolean open;

    Reducer(Output out) {
      this.out = out;
    }

    @Override
    public void add(KeyedRecord record) throws IOException {
      if (!key.isOf(record)) {
        if (record.keyLength() > 0) {
          flush();
        }
        key.moveTo(record);
        open = true;
      }
      if (ordered.isEmpty() || record.sortLength() == record.keyLength()) {
        group.merge(0, record.value(view));
      } else {
        takeValue(record);
      }
    }

    private void takeValue(KeyedRecord record) {
      long times = Packed.getLong(requireNonNull(fields.reset(record.value(view)).next()));
      Slice value = record.order(view);
      int number = Words.getInt(value.array(), value.start());
      value.set(value.array(), value.start() + Integer.BYTES, value.length() - Integer.BYTES);
      walks.get(number).take(value, times, group.count(0, ordered.get(number).place()));
    }

    @Override
    public void flush() throws IOException {
      if (!open) {
        return;
      }
      open = false;
      packed.clear();
      for (int place = 0, walk = 0; place < totals.size(); place++) {
        if (walk < walks.size() && ordered.get(walk).place() == place) {
          walks.get(walk++).finish(packed);
        } else {
          group.writeResult(0, place, packed);
        }
      }
      group.clear();
      Slice bytes = key.bytes();
      out.add(
          keyed.setKey(bytes.array(), bytes.start(), bytes.length(), bytes.length()),
          row.set(packed.slice()));
    }
  }
}
