package dev.joist.source.step;

import dev.joist.core.batch.Batch;
import dev.joist.core.batch.Columns;
import dev.joist.core.batch.RowColumns;
import dev.joist.core.batch.Vector;
import dev.joist.core.batch.VectorColumns;
import dev.joist.core.bytes.ByteSink;
import dev.joist.core.bytes.Slice;
import dev.joist.core.row.Packed;
import dev.joist.core.row.Row;
import dev.joist.writable.WritableRow;

/**
 * A step that shows rows in a new form, and finds each value when it is asked for. The columns that
 * it leaves alone keep their vectors. A subclass overrides what it changes of the row {@link
 * #input}.
 */
public abstract class RowView implements RowStep.Worker, Row {
  private Columns inputs = new VectorColumns();
  private Row input = column -> new Slice();

  private final Columns outputs =
      new RowColumns() {
        @Override
        public Vector column(int column) {
          int source = sourceOf(column);
          return source < 0 ? super.column(column) : inputs.column(source);
        }

        @Override
        public Row row(int row) {
          Row next = inputs.row(row);
          if (input != next) {
            input = next;
          }
          return RowView.this;
        }

        @Override
        public boolean isColumnar() {
          return inputs.isColumnar() && !(RowView.this instanceof WritableRow);
        }
      };

  /** The place before this step of a column that it leaves alone; -1 for any other. */
  protected abstract int sourceOf(int column);

  /** The row that it shows, as it was before this step. */
  protected final Row input() {
    return input;
  }

  @Override
  public void apply(Batch batch) {
    if (inputs != batch.columns()) {
      inputs = batch.columns();
    }
    batch.setColumns(outputs);
  }

  /** Neighbours that it leaves alone go together, which a packed row copies at once. */
  @Override
  public final void pack(int from, int to, ByteSink out) {
    for (int first = from, end = first + 1; first < to; first = end++) {
      int source = sourceOf(first);
      if (source < 0) {
        Packed.writeField(this, first, out);
        continue;
      }
      while (end < to && sourceOf(end) == source + end - first) {
        end++;
      }
      input.pack(source, source + end - first, out);
    }
  }

  @Override
  public boolean isAbsent(int column) {
    return input.isAbsent(column);
  }

  @Override
  public boolean isNull(int column) {
    return input.isNull(column);
  }

  @Override
  public Slice value(int column) {
    return input.value(column);
  }

  @Override
  public Slice text(int column) {
    return input.text(column);
  }
}
