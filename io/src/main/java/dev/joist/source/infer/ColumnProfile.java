package dev.joist.source.infer;

import dev.joist.core.block.KeyedRecord;
import dev.joist.core.block.Tally;
import dev.joist.core.bytes.Slice;
import dev.joist.core.expression.Missing;
import dev.joist.core.key.KeyHash;
import dev.joist.core.row.ColumnType;
import dev.joist.core.row.Packed;
import dev.joist.core.row.Row;
import dev.joist.schema.Column;
import dev.joist.schema.ValueCaster;
import dev.joist.source.read.BadRows;
import dev.joist.source.read.FileTable;
import dev.joist.source.read.Reading;
import dev.joist.source.read.RowKeyer;
import dev.joist.source.read.Split;
import dev.joist.source.read.Splitting;
import dev.joist.source.read.TableScan;
import dev.joist.storage.Parallel;
import dev.joist.storage.Storage;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What all values of one column come to: its type, its missing values, its bounds and its variety.
 */
public final class ColumnProfile {
  /**
   * What orders text that no type would print back as it is, if all of it can be read as one of
   * them.
   */
  private static final List<ColumnType> ORDERS =
      List.of(
          ColumnType.Plain.NUMBER,
          new ColumnType.Timestamp(9, true),
          new ColumnType.Timestamp(9, false));

  private final Column column;
  private final int place;
  private final Types types;
  private final Missing isMissing;
  private final ValueCaster caster;
  private final DistinctCount distinct = new DistinctCount();
  private long missing;
  private @Nullable Bound least;
  private @Nullable Bound greatest;

  /** The type that a column is shown with, and the one that orders its values. */
  private record Types(ColumnType shown, ColumnType order) {}

  private record Bound(Slice value, String text) {}

  private ColumnProfile(Column column, int place, Types types) {
    this.column = column;
    this.place = place;
    this.types = types;
    this.isMissing = column.missingAt(place);
    this.caster = new ValueCaster(column, types.order());
  }

  /** Reads all of a table: twice if it has text with no type, since the type decides the order. */
  public static List<ColumnProfile> allOf(Storage storage, FileTable table) throws IOException {
    List<Column> columns = table.schema().columns();
    List<Types> types = typesOf(storage, table);
    Supplier<List<ColumnProfile>> empty =
        () ->
            IntStream.range(0, columns.size())
                .mapToObj(i -> new ColumnProfile(columns.get(i), i, types.get(i)))
                .toList();
    List<ColumnProfile> all = empty.get();
    Parallel.each(
        splits(table),
        split -> {
          List<ColumnProfile> own = empty.get();
          read(storage, split, row -> own.forEach(profile -> profile.see(row)));
          synchronized (all) {
            own.forEach(profile -> all.get(profile.place).add(profile));
          }
        });
    return all;
  }

  /** Text with no type has the one that a typed file would give it. */
  private static List<Types> typesOf(Storage storage, FileTable table) throws IOException {
    List<Column> columns = table.schema().columns();
    List<TypeCensus> census =
        IntStream.range(0, columns.size())
            .mapToObj(
                i ->
                    new TypeCensus("column-" + i, columns.get(i).type(), TypeCensus.Leaves.UNTYPED))
            .toList();
    int[] open =
        IntStream.range(0, columns.size())
            .filter(i -> TypeCensus.Leaves.UNTYPED.occurIn(columns.get(i).type()))
            .toArray();
    List<Missing> missing =
        IntStream.range(0, columns.size()).mapToObj(i -> columns.get(i).missingAt(i)).toList();
    Tally seen = new Tally();
    BitSet misfits = new BitSet();
    Parallel.each(
        open.length == 0 ? List.of() : splits(table),
        split -> {
          List<TypeCensus.Counter> counters = census.stream().map(TypeCensus::counter).toList();
          List<List<ValueCaster>> casters = columns.stream().map(ColumnProfile::casters).toList();
          BitSet own = new BitSet();
          read(
              storage,
              split,
              row -> {
                for (int i : open) {
                  if (!missing.get(i).test(row)) {
                    counters.get(i).see(row.value(i));
                    noteMisfits(row.value(i), casters.get(i), own, i * ORDERS.size());
                  }
                }
              });
          synchronized (seen) {
            counters.forEach(counter -> counter.report(seen));
            misfits.or(own);
          }
        });
    List<Types> types = new ArrayList<>();
    for (TypeCensus each : census) {
      ColumnType type = each.verdict(seen.counts());
      int start = types.size() * ORDERS.size();
      int fit = misfits.nextClearBit(start) - start;
      types.add(
          new Types(
              type,
              type == ColumnType.Plain.UNTYPED && fit < ORDERS.size() ? ORDERS.get(fit) : type));
    }
    return types;
  }

  private static List<ValueCaster> casters(Column column) {
    return column.isTyped()
        ? List.of()
        : ORDERS.stream().map(type -> new ValueCaster(column, type)).toList();
  }

  private static void noteMisfits(
      Slice value, List<ValueCaster> casters, BitSet misfits, int start) {
    for (int i = 0; i < casters.size(); i++) {
      if (!misfits.get(start + i) && casters.get(i).tryCast(value) == null) {
        misfits.set(start + i);
      }
    }
  }

  /** Text is read from its start, so that no reader has to guess where a row begins. */
  private static List<Split> splits(FileTable table) {
    return table
        .narrowed(table.schema().all())
        .splits(
            file ->
                file.data().guessesRowStarts() ? Long.MAX_VALUE : Splitting.AUTO.splitBytes(file));
  }

  private static void read(Storage storage, Split split, Consumer<Row> rows) throws IOException {
    KeyedRecord unused = new KeyedRecord();
    RowKeyer.Factory keyers =
        () ->
            (row, position) -> {
              rows.accept(row);
              return unused;
            };
    try (TableScan scan = new Reading(storage, 0, keyers, BadRows.FAIL).scan(List.of(split))) {
      scan.drainTo(record -> {});
    }
  }

  private void see(Row row) {
    if (isMissing.test(row)) {
      missing++;
      return;
    }
    Slice raw = row.value(place);
    distinct.add(KeyHash.of(raw.array(), raw.start(), raw.length()));
    Slice value = isOrdered() ? caster.tryCast(raw) : null;
    if (value != null && isOutside(value)) {
      widen(new Bound(Slice.of(value.toArray()), row.text(place).toString()));
    }
  }

  private boolean isOrdered() {
    return !(ColumnType.isNested(types.order()) || types.order() == ColumnType.Plain.JSON);
  }

  private boolean isOutside(Slice value) {
    return least == null
        || greatest == null
        || compare(value, least.value()) < 0
        || compare(value, greatest.value()) > 0;
  }

  private void widen(Bound bound) {
    least = least == null || compare(bound.value(), least.value()) < 0 ? bound : least;
    greatest = greatest == null || compare(bound.value(), greatest.value()) > 0 ? bound : greatest;
  }

  private int compare(Slice one, Slice other) {
    ColumnType type = types.order();
    if (type == ColumnType.Plain.NUMBER) {
      return new BigDecimal(one.toString()).compareTo(new BigDecimal(other.toString()));
    }
    if (ColumnType.isText(type) || type == ColumnType.Plain.BYTES) {
      return one.compare(other);
    }
    if (ColumnType.isFloating(type)) {
      return Double.compare(Packed.getFloating(one, type), Packed.getFloating(other, type));
    }
    return Packed.isLong(one) && Packed.isLong(other)
        ? Long.compare(Packed.getLong(one), Packed.getLong(other))
        : Packed.getBig(one).compareTo(Packed.getBig(other));
  }

  private void add(ColumnProfile other) {
    missing += other.missing;
    distinct.addAll(other.distinct);
    Stream.of(other.least, other.greatest).filter(Objects::nonNull).forEach(this::widen);
  }

  public String name() {
    return column.name();
  }

  public ColumnType type() {
    return types.shown();
  }

  public long missing() {
    return missing;
  }

  /** Null if it has no values, or they have no order. */
  public @Nullable String least() {
    return least == null ? null : least.text();
  }

  public @Nullable String greatest() {
    return greatest == null ? null : greatest.text();
  }

  public long distinct() {
    return distinct.estimate();
  }
}
