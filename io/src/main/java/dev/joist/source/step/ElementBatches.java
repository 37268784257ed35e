package dev.joist.source.step;

import static java.util.Objects.requireNonNull;

import dev.joist.BadDataException;
import dev.joist.core.batch.Batch;
import dev.joist.core.batch.BytesVector;
import dev.joist.core.batch.Gather;
import dev.joist.core.batch.Selection;
import dev.joist.core.batch.Vector;
import dev.joist.core.batch.VectorColumns;
import dev.joist.core.bytes.ByteSink;
import dev.joist.core.bytes.Slice;
import dev.joist.core.row.Packed;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An {@link Unnest} at work: it gives the elements of one batch's lists as batches of the usual
 * size, however long a list is. The row that a list came in is its elements' <em>parent</em>. A bad
 * parent gives one row, which has failed.
 */
final class ElementBatches {
  private static final Slice NO_ELEMENTS = new Slice();

  private final int place;
  private final boolean numbersRows;
  private final int[] parents;
  private final long[] positions;
  private final BytesVector elements;
  private final VectorColumns columns;
  private final Batch batch = new Batch();
  private final Packed.Fields fields = new Packed.Fields();
  private final Map<Integer, BadDataException> failures = new HashMap<>();

  /** Holds a list that goes on in the next batch, since any use of a batch may outdate a value. */
  private final ByteSink unfinished = new ByteSink(0);

  private Batch input = new Batch();
  private Slice list = NO_ELEMENTS;
  private boolean exhausted = true;
  private int taken;
  private int parent;
  private long position = Long.MIN_VALUE;
  private int size;
  private long emptyLists;
  private long gained;

  /** Unless it {@code numbersRows}, all elements have their parent's position. */
  ElementBatches(Unnest step, boolean numbersRows) {
    this.place = step.place();
    this.numbersRows = numbersRows;
    this.parents = new int[Batch.maxRows(step.width())];
    this.positions = new long[parents.length];
    this.elements = new BytesVector(step.element());
    @Nullable Gather[] gathers = new Gather[step.width()];
    this.columns =
        new VectorColumns(
            step.width(),
            column -> {
              if (column == place) {
                return elements;
              }
              Gather gather = gathers[column] == null ? new Gather(parents) : gathers[column];
              gathers[column] = gather;
              return requireNonNull(gather).of(input.column(column), batch.selection());
            });
    batch.setPositions(row -> positions[row]);
  }

  /** Whether it has given all elements of its input. */
  boolean isExhausted() {
    return exhausted;
  }

  void start(Batch lists) {
    input = lists;
    taken = 0;
    exhausted = false;
  }

  /** The next elements, of which there may be none. */
  Batch next() {
    elements.reset(parents.length);
    size = 0;
    boolean resumed = fields.hasNext();
    while (size < parents.length && elements.copiedBytes() < Batch.MAX_BYTES && !exhausted) {
      if (fields.hasNext()) {
        addElement();
        gained++;
      } else {
        resumed = false;
        nextParent();
      }
    }
    if (fields.hasNext() && !resumed) {
      unfinished.clear();
      unfinished.write(list.array(), fields.position(), list.end() - fields.position());
      fields.reset(unfinished.slice());
    }
    batch.reset(size, columns.clear());
    if (!failures.isEmpty()) {
      batch.retain(row -> !failures.containsKey(row));
      failures.forEach(batch::fail);
      failures.clear();
    }
    return batch;
  }

  /** Adds the next parent's first row, if it has one. */
  private void nextParent() {
    Selection selection = input.selection();
    int next = taken < selection.count() ? selection.rows()[taken] : Integer.MAX_VALUE;
    Map.Entry<Integer, BadDataException> failure = input.takeFailureBefore(next);
    if (failure != null) {
      parent = failure.getKey();
      addFailure(failure.getValue());
    } else if (taken == selection.count()) {
      exhausted = true;
    } else {
      taken++;
      parent = next;
      openList();
    }
  }

  private void openList() {
    long own = input.position(parent);
    try {
      Vector lists = input.column(place);
      list = lists.isNull(parent) ? NO_ELEMENTS : lists.value(parent);
    } catch (BadDataException e) {
      addFailure(e);
      return;
    }
    if (fields.reset(list).hasNext()) {
      position = numbersRows ? Math.max(position, own) : own;
      addElement();
    } else {
      emptyLists++;
    }
  }

  private void addElement() {
    Slice element = fields.next();
    if (element == null) {
      elements.setNull(size);
    } else {
      elements.set(size, element);
    }
    positions[size] = numbersRows ? position++ : position;
    parents[size++] = parent;
  }

  private void addFailure(BadDataException problem) {
    failures.put(size, problem);
    parents[size++] = parent;
  }

  /** The row of the input that a row of the current batch came from. */
  int parentOf(int row) {
    return parents[row];
  }

  /** The rows whose list was empty or missing. */
  long emptyLists() {
    return emptyLists;
  }

  /** The elements that were not the first of their list. */
  long gained() {
    return gained;
  }
}
