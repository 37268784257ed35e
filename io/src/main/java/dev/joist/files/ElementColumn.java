package dev.joist.files;

import dev.joist.core.bytes.Slice;
import dev.joist.core.row.ColumnType;
import dev.joist.core.row.Row;
import dev.joist.core.row.RowEncoder;
import dev.joist.plan.binding.Plan;
import dev.joist.plan.binding.PlanBinder;
import dev.joist.plan.logical.Node;
import dev.joist.plan.logical.Scan;
import dev.joist.plan.physical.ScanOrigin;
import dev.joist.schema.Column;
import dev.joist.schema.RowKey;
import dev.joist.source.read.FileTable;
import dev.joist.source.step.RowStep;
import dev.joist.writable.WritableRow;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/**
 * Adds a last column to the rows of a table: each row as its element's coder would encode it. A
 * join that selects this column of each side gives both elements whole, and null for an absent one.
 *
 * @param width the columns that the rows have before it
 */
record ElementColumn(int width, RowEncoder.Factory payloads) implements RowStep {
  /** A plan that reads a source, with this column under a name. */
  static Plan reading(ElementSource<?> source, String name) {
    FileTable table = source.table();
    List<Column> columns = new ArrayList<>(table.schema().columns());
    RowStep step = new ElementColumn(columns.size(), source.payloads());
    columns.add(Column.of(name, ColumnType.Plain.BYTES));
    return new Opened(table.through(step, table.schema().withColumns(columns)));
  }

  private record Opened(FileTable table) implements Plan.Leaf {
    @Override
    public Node bind(PlanBinder binder) {
      return Scan.of(ScanOrigin.files(this), table, RowKey.NONE);
    }
  }

  @Override
  public BitSet needs(BitSet wanted) {
    BitSet all = new BitSet();
    all.set(0, width);
    return all;
  }

  @Override
  public int sourceOf(int column) {
    return column < width ? column : -1;
  }

  @Override
  public Worker start() {
    return new View(width, payloads.create());
  }

  private static final class View implements Worker, WritableRow {
    private final int last;
    private final RowEncoder element;
    private Row row = column -> new Slice();

    View(int last, RowEncoder element) {
      this.last = last;
      this.element = element;
    }

    @Override
    public Row apply(Row next, long position) {
      row = next;
      return this;
    }

    @Override
    public Slice text(int column) {
      return column == last ? element.encode(row) : row.text(column);
    }

    @Override
    public boolean isNull(int column) {
      return column != last && row.isNull(column);
    }

    @Override
    public Slice value(int column) {
      return column == last ? element.encode(row) : row.value(column);
    }

    @Override
    public Slice serialized(int column) {
      return ((WritableRow) row).serialized(column);
    }
  }
}
