package dev.joist.plan.operator.change;

import static java.util.Objects.requireNonNull;

import dev.joist.BadDataException;
import dev.joist.core.block.KeyedRecord;
import dev.joist.core.bytes.ByteSink;
import dev.joist.core.bytes.Slice;
import dev.joist.core.operator.DiffMerge;
import dev.joist.core.operator.Operator;
import dev.joist.core.row.Packed;
import dev.joist.core.row.PackedRow;
import dev.joist.core.row.Row;
import dev.joist.core.row.RowEncoder;
import dev.joist.format.Format;
import dev.joist.format.Formats;
import dev.joist.format.Splicing;
import dev.joist.format.packed.PackedRows;
import dev.joist.options.WriteOptions;
import dev.joist.plan.physical.ResultEncoder;
import dev.joist.schema.Column;
import dev.joist.schema.Projection;
import dev.joist.schema.RowKey;
import dev.joist.schema.RowKeyEncoder;
import dev.joist.schema.Schema;
import dev.joist.sink.WritePartition;
import dev.joist.source.read.RowKeyer;
import java.io.IOException;
import java.io.Serializable;
import java.util.BitSet;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The rows of two versions as records for {@link DiffMerge}, and its changes as rows. Plain text
 * travels as it was read, and is parsed only where its bytes differ.
 *
 * @param carried the common columns that a record has. The others are null in a change
 * @param names of the versions, for messages
 */
record VersionRows(DiffColumns diff, BitSet carried, RowKey key, List<String> names)
    implements Serializable {
  private static final Slice ADDED = Slice.of("added");
  private static final Slice REMOVED = Slice.of("removed");
  private static final Slice CHANGED = Slice.of("changed");

  private Splicing form() {
    Schema columns = diff.common();
    Format own = Formats.of(columns);
    boolean plain =
        own.has(Format.Trait.DELIMITED) && columns.columns().stream().noneMatch(Column::hasNull);
    return plain
        ? own.plan(WriteOptions.DEFAULT, columns, Projection.all(columns)).splicing().orElseThrow()
        : PackedRows.INSTANCE;
  }

  RowKeyer.Factory keyers(int version) {
    return () ->
        new RowKeyer() {
          private final RowKeyEncoder keys = key.encoder();
          private final RowEncoder values =
              form().pieces(diff.common(), carried.stream().toArray());
          private final ByteSink sortKey = new ByteSink();
          private final KeyedRecord record = new KeyedRecord();

          @Override
          public KeyedRecord record(Row row, long position) {
            sortKey.clear();
            keys.encode(row, sortKey);
            sortKey.write(version);
            return record.setKey(sortKey, sortKey.size() - 1).setValue(values.encode(row));
          }
        };
  }

  WritePartition.Work comparing(ResultEncoder resultEncoder) {
    return (partition, sorted, part, tally) -> {
      ResultEncoder.Run out = resultEncoder.new Run(partition, part);
      Comparer comparer = new Comparer(out);
      DiffMerge.diff(sorted, comparer, comparer);
      out.finish(tally);
    };
  }

  /** The fields of a record that are compared. */
  private BitSet comparedFields() {
    int[] columns = carried.stream().toArray();
    BitSet fields = new BitSet();
    IntStream.range(0, columns.length)
        .filter(i -> diff.compared().get(columns[i]))
        .forEach(fields::set);
    return fields;
  }

  private final class Comparer implements DiffMerge.Values, DiffMerge.Changes {
    private final Schema columns =
        diff.common().withColumns(Projection.of(diff.common(), carried).columns());
    private final Function<Slice, Row> olderRows = form().parser(columns.columns());
    private final Function<Slice, Row> newerRows = form().parser(columns.columns());
    private final RowComparison comparison = new RowComparison(columns, comparedFields());
    private final List<Slice> columnNames = columns.names().stream().map(Slice::of).toList();
    private final Operator.Output out;
    private final PackedRow row = new PackedRow(diff.result().types());
    private final ByteSink changed = new ByteSink();
    private final ByteSink packed = new ByteSink();
    private final Slice one = new Slice();
    private final Slice other = new Slice();

    Comparer(Operator.Output out) {
      this.out = out;
    }

    /** Leaves the names of the columns that differ in {@code changed}, each after a semicolon. */
    @Override
    public boolean areSame(KeyedRecord older, KeyedRecord newer) {
      changed.clear();
      if (older.value(one).compare(newer.value(other)) == 0) {
        return true;
      }
      Row before = olderRows.apply(one);
      Row after = newerRows.apply(other);
      for (int i = comparison.nextDifference(before, after, 0);
          i >= 0;
          i = comparison.nextDifference(before, after, i + 1)) {
        changed.write(';');
        changed.write(columnNames.get(i));
      }
      return changed.size() == 0;
    }

    @Override
    public BadDataException repeated(int version, KeyedRecord record) {
      return Alignment.repeated(names.get(version), key, record);
    }

    @Override
    public void add(@Nullable KeyedRecord older, @Nullable KeyedRecord newer) throws IOException {
      KeyedRecord shown = newer != null ? newer : requireNonNull(older);
      Row values = newerRows.apply(shown.value(one));
      Row old = older == null || !diff.withOld() ? null : olderRows.apply(older.value(other));
      packed.clear();
      Slice kind = older == null ? ADDED : newer == null ? REMOVED : CHANGED;
      Packed.writeField(kind, packed);
      for (int i = 0, field = -1; i < diff.common().columns().size(); i++) {
        if (carried.get(i)) {
          Packed.writeField(values, ++field, packed);
        } else {
          Packed.writeNull(packed);
        }
        if (diff.showsOld(i)) {
          if (old == null) {
            Packed.writeNull(packed);
          } else {
            Packed.writeField(old, field, packed);
          }
        }
      }
      if (older != null && newer != null) {
        Packed.writeField(changed.array(), 1, changed.size() - 1, packed);
      } else {
        Packed.writeNull(packed);
      }
      out.add(shown, row.set(packed.slice()));
    }
  }
}
