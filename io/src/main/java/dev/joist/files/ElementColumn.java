package dev.joist.files;

import dev.joist.core.bytes.Slice;
import dev.joist.core.row.ColumnType;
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
import dev.joist.source.step.RowView;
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
  public BitSet needs(BitSet required) {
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

  private static final class View extends RowView implements WritableRow {
    private final int last;
    private final RowEncoder element;

    View(int last, RowEncoder element) {
      this.last = last;
      this.element = element;
    }

    @Override
    protected int sourceOf(int column) {
      return column == last ? -1 : column;
    }

    @Override
    public boolean isAbsent(int column) {
      return column != last && input().isAbsent(column);
    }

    @Override
    public Slice text(int column) {
      return column == last ? element.encode(input()) : input().text(column);
    }

    @Override
    public boolean isNull(int column) {
      return column != last && input().isNull(column);
    }

    @Override
    public Slice value(int column) {
      return column == last ? element.encode(input()) : input().value(column);
    }

    @Override
    public Slice serialized(int column) {
      return ((WritableRow) input()).serialized(column);
    }
  }
}
