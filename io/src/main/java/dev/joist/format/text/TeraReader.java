package dev.joist.format.text;

import dev.joist.BadDataException;
import dev.joist.core.batch.Batch;
import dev.joist.core.batch.Columns;
import dev.joist.core.batch.RowColumns;
import dev.joist.core.bytes.Slice;
import dev.joist.core.row.Row;
import dev.joist.format.BadRowException;
import dev.joist.format.BatchReader;
import dev.joist.format.RowReader;
import dev.joist.format.SingleRowBatches;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Reads TeraSort's records, up to a window's cut. It is its own row. */
final class TeraReader implements RowReader, Row {
  static final int KEY_BYTES = 10;
  static final int RECORD_BYTES = 100;

  private final Window window;
  private final long rangeStart;
  private final long origin;
  private final Slice view = new Slice();
  private long offset;

  /** Where the record that is shown starts, in the window's array. */
  private int start;

  /** The window starts {@code origin} bytes after the start of its range. */
  TeraReader(Window window, long rangeStart, long origin) {
    this.window = window;
    this.rangeStart = rangeStart;
    this.origin = origin;
  }

  /** The first offset of a record, from this one on. */
  static long align(long offset) {
    return offset + Math.floorMod(-offset, RECORD_BYTES);
  }

  static BadDataException cutShort(String file, long length) {
    long spare = length % RECORD_BYTES;
    return new BadDataException(
        "%s, offset %d: the last record has %d of its %d bytes; the file is cut short or not tera"
            .formatted(file, length - spare, spare, RECORD_BYTES));
  }

  @Override
  public boolean next() throws IOException {
    offset = window.offset();
    boolean whole = window.available() >= RECORD_BYTES || window.require(RECORD_BYTES);
    if (offset >= window.cut) {
      return false;
    }
    if (!whole) {
      throw cutShort(window.file, rangeStart + offset() + window.available());
    }
    start = window.position;
    window.position += RECORD_BYTES;
    return true;
  }

  Slice whole() {
    return view.set(window.array, start, RECORD_BYTES);
  }

  @Override
  public Slice text(int column) {

    return column == 0
        ? view.set(window.array, start, KEY_BYTES)
        : view.set(window.array, start + KEY_BYTES, RECORD_BYTES - KEY_BYTES);
  }

  @Override
  public Row row() {
    return this;
  }

  @Override
  public long offset() {
    return origin + offset;
  }

  @Override
  public long storedPosition() {
    return window.storedPosition();
  }

  @Override
  public BadRowException fault(String problem) {
    return faultAt(offset(), problem);
  }

  private BadRowException faultAt(long recordOffset, String problem) {
    String place = "offset " + (rangeStart + recordOffset);
    return new BadRowException(window.file, place, problem, whole().toArray());
  }

  @Override
  public void close() throws IOException {
    window.close();
  }

  @Override
  public BatchReader batches() {
    return new Batches();
  }

  /** After each record that is read, the others that the window holds. */
  private final class Batches extends SingleRowBatches {
    private final int maxRows = Batch.maxRows(2);
    private final Batch batch = new Batch();
    private final Columns columns =
        new RowColumns() {
          @Override
          public Row row(int number) {
            start = first + number * RECORD_BYTES;
            return TeraReader.this;
          }
        };
    private int first;

    Batches() {
      super(TeraReader.this);
    }

    @Override
    public @Nullable Batch next() throws IOException {
      if (!TeraReader.this.next()) {
        return null;
      }
      first = start;
      int count = 1;
      for (;
          count < maxRows && window.available() >= RECORD_BYTES && window.offset() < window.cut;
          count++) {
        window.position += RECORD_BYTES;
      }
      return batch.reset(count, columns);
    }

    @Override
    public long offset(int number) {
      return super.offset(0) + (long) number * RECORD_BYTES;
    }

    @Override
    public BadRowException fault(int number, String problem) {
      start = first + number * RECORD_BYTES;
      return faultAt(offset(number), problem);
    }
  }
}
