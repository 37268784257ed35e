package dev.joist.hbase;

import dev.joist.BadDataException;
import dev.joist.core.bytes.Slice;
import dev.joist.core.row.Row;
import dev.joist.format.BadRowException;
import dev.joist.format.Dialect;
import dev.joist.format.Range;
import dev.joist.format.RowReader;
import dev.joist.format.text.TextEncoders;
import dev.joist.storage.Storage;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.hadoop.hbase.Cell;
import org.apache.hadoop.hbase.client.Result;
import org.apache.hadoop.hbase.client.Scan;
import org.apache.hadoop.hbase.mapreduce.TableRecordReader;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a scan, through the record reader of HBase's TableInputFormat. That format's own
 * splits are not used: their sizes are rough, and when it cuts a region it loses the highest keys.
 */
final class RegionReader implements RowReader, Row {
  private final Storage storage;
  private final ScanSpec selection;
  private final List<CellName> names;
  private final Map<CellName, Integer> places = new HashMap<>();
  private final Range range;
  private final @Nullable Cell[] cells;
  private final Slice value = new Slice();
  private @Nullable Scan unopened;
  private @Nullable HBase hbase;
  private @Nullable TableRecordReader reader;
  private byte[] key = new byte[0];
  private long offset;
  private long nextOffset;

  /** With no scan there are no rows. The range is only for progress. */
  RegionReader(
      Storage storage, ScanSpec selection, List<CellName> names, @Nullable Scan scan, Range range) {
    this.storage = storage;
    this.selection = selection;
    this.names = names;
    this.unopened = scan;
    this.range = range;
    this.cells = new Cell[names.size()];
    names.forEach(name -> places.put(name, places.size()));
  }

  /** The bytes that a cell counts for: its value and a delimiter. */
  static long weight(int valueLength) {
    return valueLength + 1L;
  }

  @Override
  public boolean next() throws IOException {
    offset = nextOffset;
    try {
      if (unopened != null) {
        open(unopened);
      }
      if (reader == null || !reader.nextKeyValue()) {
        return false;
      }
      take(reader.getCurrentValue());
      return true;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException();
    }
  }

  private void open(Scan scan) throws IOException {
    unopened = null;
    hbase = HBase.connect(storage);
    reader = new TableRecordReader();
    reader.setTable(hbase.table(selection.table()));
    reader.setScan(scan);
    reader.restart(scan.getStartRow());
  }

  private void take(Result result) {
    key = result.getRow();
    nextOffset += key.length;
    Arrays.fill(cells, null);
    int place = 0;
    for (Cell cell : result.rawCells()) {
      if (place == names.size() || !names.get(place).matches(cell)) {
        place = find(CellName.of(cell));
      }
      cells[place++] = cell;
      nextOffset += weight(cell.getValueLength());
    }
  }

  private int find(CellName name) {
    Integer place = places.get(name);
    if (place == null) {
      throw new BadDataException(
          "%s, %s: the column '%s' appeared while the table was being read; run again, or name the columns with ?columns="
              .formatted(selection.name(), place(), name));
    }
    return place;
  }

  private String place() {
    return "row " + text(0).quoted();
  }

  @Override
  public Slice text(int column) {
    if (column == 0) {
      return ByteText.text(value.set(key, 0, key.length));
    }
    Cell cell = cells[column - 1];
    return cell == null
        ? value.set(key, 0, 0)
        : ByteText.text(
            value.set(cell.getValueArray(), cell.getValueOffset(), cell.getValueLength()));
  }

  @Override
  public Row row() {
    return this;
  }

  @Override
  public long offset() {
    return offset;
  }

  @Override
  public long storedPosition() {
    return Math.min(range.end(), range.start() + offset);
  }

  @Override
  public BadRowException fault(String problem) {
    int[] all = IntStream.rangeClosed(0, names.size()).toArray();
    byte[] row = TextEncoders.delimited(Dialect.CSV, all).encode(this).toArray();
    return new BadRowException(selection.name(), place(), problem, row);
  }

  @Override
  public void close() throws IOException {
    if (reader != null) {
      reader.close();
    }
    if (hbase != null) {
      hbase.close();
    }
  }
}
