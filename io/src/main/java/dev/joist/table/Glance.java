package dev.joist.table;

import dev.joist.block.KeyedRecord;
import dev.joist.bytes.Slice;
import dev.joist.storage.Storage;
import java.io.IOException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** A look at some values of a table, to see how they are spelled. */
public final class Glance {
  private static final int HEAD_ROWS = 400;
  private static final int PROBES = 8;
  private static final int PROBE_ROWS = 50;
  private static final int MAX_VALUE_BYTES = 256;

  private final Storage storage;
  private final Table table;

  public Glance(Storage storage, Table table) {
    this.storage = storage;
    this.table = table;
  }

  /**
   * Distinct values of a column that are not missing, from the head and from all over the table.
   */
  public List<String> spread(int column) throws IOException {
    Set<String> values = new LinkedHashSet<>();
    List<Split> splits = table.splits(Splitting.AUTO);
    for (int i = 0; i <= PROBES && !splits.isEmpty(); i++) {
      double place = (double) i * splits.size() / (PROBES + 1);
      Split split = splits.get((int) place);
      boolean cheap = split.file().access() == TableFile.Access.PLAIN;
      if (cheap || i == 0) {
        long offset = split.range().start() + (long) (place % 1 * split.range().length());
        collect(split, offset, i == 0 ? HEAD_ROWS : PROBE_ROWS, column, values);
      }
    }
    return List.copyOf(values);
  }

  /** The same from about so many rows in all, shared among the heads of the files. */
  public List<String> many(int column, int rows) throws IOException {
    Set<String> values = new LinkedHashSet<>();
    List<Split> splits = table.splits(Splitting.AUTO);
    int step = Math.max(1, splits.size() * HEAD_ROWS / rows);
    for (int i = 0; i < splits.size(); i += step) {
      collect(
          splits.get(i),
          splits.get(i).range().start(),
          Math.max(HEAD_ROWS, rows / splits.size()),
          column,
          values);
    }
    return List.copyOf(values);
  }

  private void collect(Split split, long offset, int rows, int column, Set<String> values)
      throws IOException {
    Predicate<Slice> missing = table.schema().columns().get(column).missing();
    KeyedRecord unused = new KeyedRecord();
    RowKeyer collector =
        (row, position) -> {
          Slice text = row.text(column);
          if (text.length() <= MAX_VALUE_BYTES && !missing.test(text)) {
            values.add(text.toString());
          }
          return unused;
        };
    try (TableScan scan =
        Probe.at(new Reading(storage, 0, () -> collector, BadRows.SKIP), split, offset, 0, rows)) {
      while (scan.next()) {
        // The keyer keeps the values.
      }
    }
  }
}
