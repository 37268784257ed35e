package dev.joist.hbase;

import static dev.joist.Wording.mark;

import dev.joist.BadDataException;
import dev.joist.UsageException;
import dev.joist.core.block.KeyedRecord;
import dev.joist.core.bytes.ByteSink;
import dev.joist.core.bytes.Slice;
import dev.joist.core.expression.Missing;
import dev.joist.core.key.KeyEncoding;
import dev.joist.core.key.KeyReader;
import dev.joist.core.row.Row;
import dev.joist.schema.Column;
import dev.joist.schema.CsvField;
import dev.joist.schema.Projection;
import dev.joist.schema.RowKey;
import dev.joist.schema.RowKeyEncoder;
import dev.joist.schema.Schema;
import dev.joist.source.read.RowKeyer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * How the rows of a table become a row key and cells. It makes the records of a load:
 *
 * <pre>
 * key     the row key's bytes, as an encoded text field
 * order   the row's position
 * value   for each cell with a value, in HBase's order:  its number | length | bytes
 * </pre>
 */
final class CellPlan implements RowKeyer.Factory {
  /** One short of HBase's limit, so that the key just after a row's is a key too. */
  static final int ROW_KEY_BYTES = Short.MAX_VALUE - 1;

  private final RowKey key;
  private final ArrayList<CellName> names;
  private final int[] sources;
  private final Column[] columns;

  /**
   * Plans a cell for each column of the projection, apart from the key's own.
   *
   * @param family for the columns whose names have none
   */
  CellPlan(Schema schema, RowKey key, Projection projection, @Nullable String family) {
    SortedMap<CellName, Integer> cells = new TreeMap<>();
    for (int i = 0; i < projection.columns().size(); i++) {
      int source = projection.sources().get(i);
      String name = projection.columns().get(i).name();
      boolean inKey = key.fields().stream().anyMatch(field -> field.index() == source);
      if (inKey && name.equals(schema.columns().get(source).name())) {
        continue;
      }
      CellName cell = cellOf(name, family);
      if (cells.put(cell, source) != null) {
        throw new UsageException(
            "two columns would both be the cell '"
                + cell
                + mark("'; rename one with --select new=old"));
      }
    }
    this.key = key;
    // HBase has no row without a cell.
    this.names = new ArrayList<>(cells.isEmpty() ? Set.of(cellOf("", family)) : cells.keySet());
    this.sources = cells.values().stream().mapToInt(Integer::intValue).toArray();
    this.columns = cells.values().stream().map(schema.columns()::get).toArray(Column[]::new);
  }

  private static CellName cellOf(String column, @Nullable String family) {
    if (column.indexOf(':') > 0) {
      return CellName.parse(column);
    }
    if (family == null) {
      throw new UsageException(
          (column.isEmpty() ? "a row" : "the column " + Slice.of(column).quoted())
              + mark(
                  " needs a column family in HBase; give --family, or name columns family:qualifier"));
    }
    if (family.isEmpty() || family.contains(":")) {
      throw new UsageException(
          mark("--family ") + Slice.of(family).quoted() + " must be a name with no colon");
    }
    return CellName.parse(family + ":" + column);
  }

  static String tooLong(Slice rowKey) {
    return String.format(
        Locale.ROOT,
        "the row key %s has %,d bytes, and one in HBase may have %,d",
        ByteText.text(rowKey).quoted(),
        rowKey.length(),
        ROW_KEY_BYTES);
  }

  /** The cells, by their numbers. */
  List<CellName> names() {
    return names;
  }

  /** The families that get cells. */
  List<String> families() {
    return names.stream().map(CellName::familyName).distinct().toList();
  }

  /** The row key of one of this plan's records, as text. */
  static Slice rowKeyText(KeyedRecord record) {
    return ByteText.text(new KeyReader().reset(record.key(new Slice())).readBytes());
  }

  @Override
  public RowKeyer create() {
    return new Keyer();
  }

  private final class Keyer implements RowKeyer {
    private final RowKeyEncoder types = key.encoder();
    private final List<Missing> missing =
        IntStream.range(0, sources.length)
            .mapToObj(cell -> columns[cell].missingAt(sources[cell]))
            .toList();
    private final ByteSink rowKey = new ByteSink();
    private final ByteSink sortKey = new ByteSink();
    private final ByteSink cells = new ByteSink();
    private final KeyedRecord record = new KeyedRecord();

    @Override
    public KeyedRecord record(Row row, long position) {
      Slice bytes = rowKey(row);
      sortKey.clear();
      KeyEncoding.bytes(bytes, sortKey);
      int keyLength = sortKey.size();
      sortKey.writeLong(position);
      cells.clear();
      for (int cell = 0; cell < sources.length; cell++) {
        if (!missing.get(cell).test(row)) {
          add(cell, ByteText.bytes(row.text(sources[cell])));
        }
      }
      if (cells.size() == 0) {
        add(0, new Slice());
      }
      return record.setKey(sortKey, keyLength).setValue(cells.slice());
    }

    private void add(int cell, Slice value) {
      cells.writeInt(cell);
      cells.writeInt(value.length());
      cells.write(value);
    }

    private Slice rowKey(Row row) {
      sortKey.clear();
      // Encoding the key refuses a value that does not fit its type.
      boolean complete = types.encode(row, sortKey);
      List<RowKey.Field> fields = key.fields();
      rowKey.clear();
      if (fields.size() == 1) {
        rowKey.write(row.text(fields.get(0).index()));
        if (!complete || rowKey.size() == 0) {
          throw new BadDataException(
              mark("column '%s' has no value, but it is the row key; leave such rows out with --where or --rejects")
                  .formatted(fields.get(0).column().name()));
        }
      } else {
        for (RowKey.Field field : fields) {
          CsvField.write(row.text(field.index()), rowKey);
          rowKey.write(',');
        }
        rowKey.setSize(rowKey.size() - 1);
      }
      Slice bytes = ByteText.bytes(rowKey.slice());
      if (bytes.length() > ROW_KEY_BYTES) {
        throw new BadDataException(tooLong(bytes) + "; choose another key");
      }
      return bytes;
    }
  }
}
