package dev.joist.plan.operator.pack;

import dev.joist.core.bytes.Slice;
import dev.joist.core.row.Row;
import dev.joist.format.BadRowException;
import dev.joist.format.DataFile;
import dev.joist.format.Range;
import dev.joist.format.RowReader;
import dev.joist.storage.Storage;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import org.apache.hadoop.fs.Path;

/**
 * A file of TeraSort records that exists only as a function of a row's number.
 *
 * <pre>
 * key (10 random printable bytes) | space | row number (20 digits) | space | 67 letters | newline
 * </pre>
 */
record TeraRows(long rows, long seed) implements DataFile {
  private static final int KEY = 10;
  private static final int RECORD = 100;
  private static final int NUMBER_END = 31;

  @Override
  public Path path() {
    return new Path("generated");
  }

  @Override
  public long length() {
    return rows * RECORD;
  }

  @Override
  public List<String> columns() {
    return List.of("key", "value");
  }

  @Override
  public boolean splittable() {
    return true;
  }

  @Override
  public RowReader read(Storage storage, Range range) {
    return new Reader((range.start() + RECORD - 1) / RECORD, (range.end() + RECORD - 1) / RECORD);
  }

  private final class Reader implements RowReader, Row {
    private final byte[] record = new byte[RECORD];
    private final Slice view = new Slice();
    private final long first;
    private final long end;
    private long row;

    Reader(long first, long end) {
      this.first = first;
      this.end = end;
      this.row = first - 1;
      Arrays.fill(record, (byte) ' ');
      record[RECORD - 1] = '\n';
    }

    @Override
    public boolean next() {
      if (++row >= end) {
        return false;
      }
      SplittableRandom random = new SplittableRandom(seed * 0x2545F4914F6CDD1DL + row);
      for (int at = 0; at < KEY; at++) {
        record[at] = (byte) random.nextInt('!', '~' + 1);
      }
      long number = row;
      for (int at = NUMBER_END - 1; at > KEY; at--, number /= 10) {
        record[at] = (byte) ('0' + number % 10);
      }
      long letters = random.nextLong();
      for (int at = NUMBER_END + 1; at < RECORD - 1; at++) {
        record[at] = (byte) ('A' + (letters >>> ((at - NUMBER_END) / 5 * 4) & 0xF));
      }
      return true;
    }

    @Override
    public Row row() {
      return this;
    }

    @Override
    public Slice text(int column) {
      return column == 0 ? view.set(record, 0, KEY) : view.set(record, KEY, RECORD - KEY);
    }

    @Override
    public long offset() {
      return (row - first) * RECORD;
    }

    @Override
    public long storedPosition() {
      return row * RECORD;
    }

    @Override
    public BadRowException fault(String problem) {
      return new BadRowException(
          "the generated records", "row " + (row + 1), problem, record.clone());
    }

    @Override
    public void close() {}
  }
}
