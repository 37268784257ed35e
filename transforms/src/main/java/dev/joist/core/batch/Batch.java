package dev.joist.core.batch;

import dev.joist.BadDataException;
import dev.joist.core.row.Row;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.IntPredicate;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * About a thousand rows: their columns, the selection of those that are still wanted, and the
 * failures of bad ones. Its maker reuses it, and each step changes it in place.
 */
public final class Batch {
  /** The system property that gives batches fewer rows, so that tests meet their edges. */
  public static final String ROWS_PROPERTY = "joist.batch.rows";

  /** A batch takes no further row once its own copies of values are this large. */
  public static final int MAX_BYTES = 256 << 10;

  static final int USUAL_ROWS = 1024;
  private static final int MAX_VALUES = 1 << 16;

  private final Selection selection = new Selection();
  private final NavigableMap<Integer, BadDataException> failures = new TreeMap<>();
  private Columns columns = new VectorColumns();
  private IntToLongFunction positions = row -> row;
  private @Nullable BatchRow columnarRow;
  private boolean columnar;
  private int size;

  /** The most rows that a batch of so many columns should have. */
  public static int maxRows(int columns) {
    int most = Math.min(USUAL_ROWS, Integer.getInteger(ROWS_PROPERTY, USUAL_ROWS));
    return Math.max(1, Math.min(most, MAX_VALUES / Math.max(1, columns)));
  }

  /** A batch of one row, which is not copied. */
  public static Batch of(Row row) {
    return new Batch().reset(1, new SingleRow().set(row));
  }

  /** Starts anew, with all rows selected. */
  public Batch reset(int rows, Columns values) {
    size = rows;
    selection.setAll(rows);
    if (!failures.isEmpty()) {
      failures.clear();
    }
    setColumns(values);
    return this;
  }

  /** How many rows it has, selected or not. */
  public int size() {
    return size;
  }

  /** The rows that are still wanted. It only ever narrows. */
  public Selection selection() {
    return selection;
  }

  public Columns columns() {
    return columns;
  }

  /** Gives the same rows other columns, which are mostly a view of the present ones. */
  public void setColumns(Columns values) {
    if (columns != values) {
      columns = values;
    }
    columnar = values.isColumnar();
    if (columnarRow != null) {
      columnarRow.forget();
    }
  }

  /** See {@link Columns#column}. */
  public Vector column(int column) {
    return columns.column(column);
  }

  /** See {@link Columns#row}. */
  public Row row(int row) {
    if (!columnar) {
      return columns.row(row);
    }
    if (columnarRow == null) {
      columnarRow = new BatchRow(this);
    }
    return columnarRow.at(row);
  }

  /** A number that orders rows as the input does. */
  public long position(int row) {
    return positions.applyAsLong(row);
  }

  /** Says how to find a row's position. That outlasts {@link #reset}. */
  public void setPositions(IntToLongFunction ofRow) {
    if (positions != ofRow) {
      positions = ofRow;
    }
  }

  /** Keeps the selected rows that pass a test. One for which it throws bad data has failed. */
  public void retain(IntPredicate test) {
    int[] rows = selection.rows();
    int count = selection.count();
    int[] kept = selection.spare(count);
    int found = 0;
    for (int i = 0; i < count; i++) {
      try {
        if (test.test(rows[i])) {
          kept[found++] = rows[i];
        }
      } catch (BadDataException e) {
        fail(rows[i], e);
      }
    }
    if (found < count) {
      selection.swap(found);
    }
  }

  /**
   * Notes a bad row, which the caller leaves out of whatever follows.
   *
   * @param problem its message is only the problem: the scan adds the file and line
   */
  public void fail(int row, BadDataException problem) {
    failures.putIfAbsent(row, problem);
  }

  /** The bad rows that have not been taken. */
  public int failureCount() {
    return failures.size();
  }

  /** Takes the first bad row and its problem, if it comes before {@code row}. */
  public Map.@Nullable Entry<Integer, BadDataException> takeFailureBefore(int row) {
    return failures.isEmpty() || failures.firstKey() >= row ? null : failures.pollFirstEntry();
  }

  /** Whether some columns hold their values, and a check refuses none of the selected rows. */
  public boolean passes(int[] checked, Consumer<Row> check) {
    if (!columns().isColumnar()
        || !IntStream.of(checked).allMatch(place -> column(place).holdsValues())) {
      return false;
    }
    try {
      for (int i = 0; i < selection().count(); i++) {
        check.accept(row(selection().rows()[i]));
      }
      return true;
    } catch (BadDataException e) {
      return false;
    }
  }
}
