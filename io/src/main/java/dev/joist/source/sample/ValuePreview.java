package dev.joist.source.sample;

import dev.joist.Limits;
import dev.joist.core.block.KeyedRecord;
import dev.joist.core.block.Tally;
import dev.joist.core.expression.Missing;
import dev.joist.core.row.Row;
import dev.joist.format.BadRowException;
import dev.joist.format.Range;
import dev.joist.format.RowReader;
import dev.joist.source.read.BadRows;
import dev.joist.source.read.FileTable;
import dev.joist.source.read.Reading;
import dev.joist.source.read.RowKeyer;
import dev.joist.source.read.Split;
import dev.joist.source.read.Splitting;
import dev.joist.source.read.TableFile;
import dev.joist.source.read.TableScan;
import dev.joist.storage.Storage;
import java.io.IOException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/** A look at some values of a table, to see how they are spelled. */
public final class ValuePreview {
  private static final int HEAD_ROWS = 400;
  private static final int DEEP_ROWS = 200_000;
  private static final int PROBES = 8;
  private static final int PROBE_ROWS = 50;
  private static final int MAX_VALUE_BYTES = 256;
  private static final int EDGE_BYTES = 4 << 10;
  private static final int FIRST_FILES = 8;

  private final Storage storage;
  private final FileTable table;

  public ValuePreview(Storage storage, FileTable table) {
    this.storage = storage;
    this.table = table;
  }

  /** What the table's steps tally of rows from its head and from all over it. */
  public Tally spread() throws IOException {
    Tally tally = new Tally();
    List<Split> splits = table.splits(Splitting.AUTO);
    for (int i = 0; i <= PROBES && !splits.isEmpty(); i++) {
      double place = (double) i * splits.size() / (PROBES + 1);
      Split split = splits.get((int) place);
      boolean cheap = split.file().access() == TableFile.Access.PLAIN;
      if (cheap || i == 0) {
        long offset = split.range().start() + (long) (place % 1 * split.range().length());
        tally.addAll(tallyOf(split, offset, i == 0 ? HEAD_ROWS : PROBE_ROWS, row -> {}));
      }
    }
    return tally;
  }

  /** The same of many rows, shared among the heads of the splits. */
  public Tally deep() throws IOException {
    return heads(DEEP_ROWS, row -> {});
  }

  /** Distinct values of a column that are not missing, from about so many rows. */
  public List<String> many(int column, int rows) throws IOException {
    Set<String> values = new LinkedHashSet<>();
    heads(rows, valuesOf(column, values::add));
    return List.copyOf(values);
  }

  private Tally heads(int rows, Consumer<Row> use) throws IOException {
    Tally tally = new Tally();
    List<Split> splits = table.splits(Splitting.AUTO);
    int step = (int) Math.max(1, (long) splits.size() * HEAD_ROWS / rows);
    for (int i = 0; i < splits.size(); i += step) {
      Split split = splits.get(i);
      tally.addAll(
          tallyOf(split, split.range().start(), Math.max(HEAD_ROWS, rows / splits.size()), use));
    }
    return tally;
  }

  /**
   * Refuses a large text file in which one of the first rows never ends. Probes ignore errors, so
   * each probe of a sample would first read as much as a record may hold.
   */
  public void checkTops() throws IOException {
    for (TableFile file : table.files().stream().limit(FIRST_FILES).toList()) {
      if (file.data().guessesRowStarts() && file.data().length() > Limits.RECORD_BYTES) {
        try (RowReader reader = file.data().read(storage, new Range(0, file.data().length()))) {
          boolean more = true;
          for (int row = 0; more && row < PROBE_ROWS && reader.offset() < EDGE_BYTES; row++) {
            more = reader.next();
          }
        } catch (BadRowException e) {
          // The job reports it, or sets it aside.
        }
      }
    }
  }

  private Consumer<Row> valuesOf(int column, Consumer<String> values) {
    Missing missing = table.schema().columns().get(column).missingAt(column);
    return row -> {
      if (!missing.test(row) && row.text(column).length() <= MAX_VALUE_BYTES) {
        values.accept(row.text(column).toString());
      }
    };
  }

  private Tally tallyOf(Split split, long offset, int rows, Consumer<Row> use) throws IOException {
    KeyedRecord unused = new KeyedRecord();
    RowKeyer keyer =
        (row, position) -> {
          use.accept(row);
          return unused;
        };
    try (TableScan scan =
        Probe.at(new Reading(storage, 0, () -> keyer, BadRows.SKIP), split, offset, 0, rows)) {
      return scan.drainTo(record -> {});
    }
  }
}
