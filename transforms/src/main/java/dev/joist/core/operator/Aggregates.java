package dev.joist.core.operator;

import dev.joist.core.block.KeyedRecord;
import dev.joist.core.block.RecordSink;
import dev.joist.core.bytes.ByteSink;
import dev.joist.core.bytes.Slice;
import dev.joist.core.bytes.Words;
import dev.joist.core.key.KeyReader;
import dev.joist.core.key.ValueParser;
import dev.joist.core.row.ColumnType;
import dev.joist.core.row.ExactNumber;
import dev.joist.core.row.NumberText;
import dev.joist.core.row.Packed;
import dev.joist.core.row.PackedRow;
import dev.joist.core.sort.CurrentKey;
import dev.joist.core.sort.RecordOrder;
import java.io.IOException;
import java.io.Serializable;
import java.math.BigDecimal;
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
 * <p>A value is a key field. The states sort first, so a median knows its count before its values
 * come.
 *
 * @param totals one for each column of the result; a count where that is an ordered aggregate
 * @param ordered by their places, ascending
 */
public record Aggregates(
    List<Total> totals, List<Ordered> ordered, List<ColumnType> types, RecordOrder order)
    implements Operator {
  /** An aggregate that walks a group's distinct values. */
  public record Ordered(int place, Kind kind) implements Serializable {
    /** What it makes of them. */
    public enum Kind {
      DISTINCT_COUNT,
      MEDIAN
    }
  }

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
    private final List<Walk> walks = ordered.stream().map(Walk::new).toList();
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
        walks
            .get(Words.getInt(record.keyArray(), record.keyStart() + record.keyLength()))
            .take(record, group);
      }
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
          walks.get(walk++).finish(types.get(place), packed);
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

  /** One ordered aggregate on its way through a group's values. */
  private static final class Walk {
    private final Ordered aggregate;
    private final ByteSink previous = new ByteSink();
    private final ByteSink scratch = new ByteSink();
    private final Slice view = new Slice();
    private long distinct;
    private long passed;

    /** The two middle values, which may be one, added up. */
    private BigDecimal middle = BigDecimal.ZERO;

    /** The {@link NonFinite} among them. */
    private int nonFinite;

    Walk(Ordered aggregate) {
      this.aggregate = aggregate;
    }

    void take(KeyedRecord record, Totals group) {
      Slice value = record.order(view);
      value.set(value.array(), value.start() + Integer.BYTES, value.length() - Integer.BYTES);
      if (aggregate.kind() == Ordered.Kind.DISTINCT_COUNT) {
        if (distinct == 0 || value.compare(previous.slice()) != 0) {
          distinct++;
          previous.clear();
          previous.write(value);
        }
        return;
      }
      long count = group.count(0, aggregate.place());
      Slice times = record.value(scratch.slice());
      long end = passed + Packed.getLong(times.array(), times.start() + 1, times.length() - 1);
      int hits =
          (passed <= (count - 1) / 2 && (count - 1) / 2 < end ? 1 : 0)
              + (passed <= count / 2 && count / 2 < end ? 1 : 0);
      if (hits > 0) {
        addMiddle(new KeyReader().reset(value), hits);
      }
      passed = end;
    }

    private void addMiddle(KeyReader key, int times) {
      String text;
      if (key.atDouble()) {
        double real = key.readDouble();
        if (!Double.isFinite(real)) {
          nonFinite |= NonFinite.of(real);
          return;
        }
        text = NumberText.shortest(real, ColumnType.Plain.DOUBLE);
      } else {
        text = key.readText(ValueParser.NUMBER);
      }
      middle = middle.add(new BigDecimal(text).multiply(BigDecimal.valueOf(times)));
    }

    void finish(ColumnType type, ByteSink out) {
      if (aggregate.kind() == Ordered.Kind.DISTINCT_COUNT) {
        Packed.writeField(distinct, out);
      } else if (passed == 0) {
        Packed.writeNull(out);
      } else if (nonFinite != 0) {
        ExactSum.writeDouble(NonFinite.sum(nonFinite), scratch, out);
      } else {
        ExactSum.writeNumber(
            new ExactNumber().set(middle.divide(BigDecimal.valueOf(2))), type, scratch, out);
      }
      distinct = 0;
      passed = 0;
      nonFinite = 0;
      middle = BigDecimal.ZERO;
    }
  }
}
