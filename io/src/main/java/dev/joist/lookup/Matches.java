package dev.joist.lookup;

import static java.util.Objects.requireNonNull;

import dev.joist.UsageException;
import dev.joist.core.block.KeyedRecord;
import dev.joist.core.block.RecordCursor;
import dev.joist.core.bytes.Slice;
import dev.joist.core.row.Row;
import dev.joist.core.sort.MergeCursor;
import dev.joist.core.sort.RecordOrder;
import dev.joist.schema.RowKey;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The rows that a {@link Lookup} finds, in key order. Rows of one key keep their stored order. */
public final class Matches implements Rows {
  private static final int MAX_READ_BYTES = 1 << 20;

  /** What the cursors of one merge may read ahead between them. */
  private static final int MERGE_BYTES = 4 << 20;

  /** The parts from {@code first} up to {@code end}, which follow one another in key order. */
  record Run(int first, int end) {}

  private final List<? extends SortedPart> parts;
  private final RowJson json;
  private final List<Run> runs;
  private final RowKey key;
  private final KeyRange range;
  private final IdentityHashMap<KeyedRecord, PartCursor> owners;
  private @Nullable RecordCursor merged;
  private @Nullable Predicate<Row> wanted;

  Matches(
      RowJson json, List<? extends SortedPart> parts, List<Run> runs, RowKey key, KeyRange range) {
    this.parts = parts;
    this.json = json;
    this.runs = runs;
    this.key = key;
    this.range = range;
    this.owners = new IdentityHashMap<>(runs.size());
  }

  /**
   * Passes over all rows before one that the same search found earlier, without reading them. Call
   * it before {@link #next}.
   *
   * @throws UsageException if this search finds no row there
   */
  public void skipTo(Position position) throws IOException {
    if (merged != null) {
      throw new IllegalStateException("Rows have been read already");
    }
    Run home =
        runs.stream()
            .filter(run -> run.first() <= position.part() && position.part() < run.end())
            .findFirst()
            .orElseThrow(Matches::nowhere);
    Run rest = new Run(position.part(), home.end());
    byte[] at;
    try (PartCursor probe = cursor(rest, range)) {
      probe.seek(position);
      if (!probe.next()) {
        throw nowhere();
      }
      at = probe.record().key(new Slice()).toArray();
    }
    // Among equal keys the merge takes earlier parts first, so those are done with this key.
    KeyRange after = range.starting(KeyRange.Start.AFTER, Slice.of(at));
    KeyRange from = range.starting(KeyRange.Start.AT, Slice.of(at));
    List<PartCursor> cursors = new ArrayList<>();
    for (Run run : runs) {
      cursors.add(cursor(run.equals(home) ? rest : run, run.first() < home.first() ? after : from));
    }
    merged = merge(cursors);
    cursors.get(runs.indexOf(home)).seek(position);
  }

  static UsageException nowhere() {
    return new UsageException("the place to go on from is not one that this search gave");
  }

  @Override
  public boolean next() throws IOException {
    if (merged == null) {
      List<PartCursor> cursors = new ArrayList<>(runs.size());
      for (Run run : runs) {
        cursors.add(cursor(run, range));
      }
      merged = merge(cursors);
    }
    while (merged.next()) {
      if (wanted == null || wanted.test(row())) {
        return true;
      }
    }
    return false;
  }

  /** Passes over the rows of the range that fail a test. */
  Matches keeping(Predicate<Row> test) {
    wanted = test;
    return this;
  }

  private PartCursor cursor(Run run, KeyRange keys) {
    int readBytes = Math.min(MAX_READ_BYTES, MERGE_BYTES / runs.size());
    return new PartCursor(parts, run.first(), run.end(), key, keys, readBytes);
  }

  private RecordCursor merge(List<PartCursor> cursors) {
    for (PartCursor cursor : cursors) {
      owners.put(cursor.record(), cursor);
    }
    return MergeCursor.of(cursors, new RecordOrder(range.order()));
  }

  private PartCursor current() {
    return requireNonNull(owners.get(requireNonNull(merged).record()));
  }

  @Override
  public Row row() {
    return current().row();
  }

  /** The current row as text, in the order of {@link Lookup#columns}. A null is empty. */
  public List<String> values() {
    Row row = row();
    String[] values = new String[json.names().size()];
    Arrays.setAll(values, column -> row.text(column).toString());
    return List.of(values);
  }

  /**
   * The current row as a JSON object. A typed column has the nearest JSON type, an untyped one is a
   * string, and a null is null. A value that is not UTF-8 is an object with its bytes as {@code
   * hex}.
   */
  public String json() {
    return json.of(row());
  }

  /** The bytes that the current row's values take, by which a caller can decline to copy them. */
  public long rowBytes() {
    Row row = row();
    long bytes = 0;
    for (int column = 0; column < json.names().size(); column++) {
      bytes += row.isNull(column) ? 0 : row.value(column).length();
    }
    return bytes;
  }

  /** Where the current row is stored. */
  public Position position() {
    return current().position();
  }

  @Override
  public void close() throws IOException {
    if (merged != null) {
      merged.close();
    }
  }
}
