package dev.joist.core.row;

import dev.joist.core.bytes.ByteSink;
import dev.joist.core.bytes.Slice;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A reusable view of a {@link Packed} row. Fields are located only as far as they are asked for.
 */
public final class PackedRow implements Row {
  private final ColumnType[] types;
  private final int[] starts;
  private final Packed.Fields fields = new Packed.Fields();
  private final Slice view = new Slice();
  private final ByteSink text = new ByteSink(0);
  private byte[] array = view.array();
  private int end;
  private int located;

  public PackedRow(List<ColumnType> types) {
    this.types = types.toArray(ColumnType[]::new);
    this.starts = new int[types.size() + 1];
  }

  /** Points this view at a row, and returns it. */
  public PackedRow set(Slice row) {
    array = row.array();
    starts[0] = row.start();
    end = row.end();
    located = 0;
    return this;
  }

  /** Some columns of any row, packed. */
  public static RowEncoder encoder(int[] columns) {
    return new Encoder(columns);
  }

  private static final class Encoder implements RowEncoder {
    private final int[] columns;
    private final boolean oneRun;
    private final ByteSink out = new ByteSink();

    Encoder(int[] columns) {
      this.columns = columns;
      this.oneRun =
          columns.length > 0
              && IntStream.range(0, columns.length).allMatch(i -> columns[i] == columns[0] + i);
    }

    @Override
    public Slice encode(Row row) {
      if (oneRun && row instanceof PackedRow packed) {
        return packed.fields(columns[0], columns[0] + columns.length);
      }
      Slice whole = row instanceof ColumnarRow columnar ? columnar.packed(columns) : null;
      if (whole != null) {
        return whole;
      }
      out.clear();
      for (int first = 0, end = 1; first < columns.length; first = end++) {
        while (end < columns.length && columns[end] == columns[end - 1] + 1) {
          end++;
        }
        row.pack(columns[first], columns[end - 1] + 1, out);
      }
      return out.slice();
    }

    @Override
    public int[] packedColumns() {
      return columns;
    }
  }

  /** The fields from one up to another, with their headers. */
  public Slice fields(int from, int to) {
    int last = to == types.length ? end : startOf(to);
    int first = startOf(from);
    return view.set(array, first, last - first);
  }

  @Override
  public void pack(int from, int to, ByteSink out) {
    out.write(fields(from, to));
  }

  private int startOf(int column) {
    if (column > located) {
      int at = starts[located];
      for (int next = located + 1; next <= column; next++) {
        int header = array[at];
        at = header > 0 ? at + header : endOfRare(at);
        starts[next] = at;
      }
      located = column;
    }
    return starts[column];
  }

  /** The end of a null, or of a field whose header has several bytes. */
  private int endOfRare(int start) {
    fields.reset(view.set(array, start, end - start)).next();
    return fields.position();
  }

  @Override
  public boolean isNull(int column) {
    return array[startOf(column)] == 0;
  }

  @Override
  public Slice value(int column) {
    int start = startOf(column);
    if (array[start] > 0) {
      return view.set(array, start + 1, array[start] - 1);
    }
    Slice value = fields.reset(view.set(array, start, end - start)).next();
    return value == null ? view.set(array, start, 0) : value;
  }

  @Override
  public Slice text(int column) {
    if (ColumnType.isText(types[column]) || isNull(column)) {
      return value(column);
    }
    text.clear();
    ValueText.write(types[column], value(column), text);
    return text.slice();
  }
}
