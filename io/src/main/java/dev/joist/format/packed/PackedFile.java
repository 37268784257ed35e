package dev.joist.format.packed;

import dev.joist.core.bytes.ByteSink;
import dev.joist.core.bytes.Slice;
import dev.joist.core.bytes.Words;
import dev.joist.core.row.Row;
import dev.joist.format.BadRowException;
import dev.joist.format.BatchReader;
import dev.joist.format.DataFile;
import dev.joist.format.PackedBatches;
import dev.joist.format.Range;
import dev.joist.format.RowReader;
import dev.joist.schema.Column;
import dev.joist.schema.CsvField;
import dev.joist.storage.Storage;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.hadoop.fs.Path;

/** A part in the {@link PackedFormat}, which is read only by its index. */
record PackedFile(Path path, long length, List<Column> typed) implements DataFile {
  @Override
  public List<String> columns() {
    return typed.stream().map(Column::name).toList();
  }

  @Override
  public boolean splittable() {
    return true;
  }

  @Override
  public RowReader read(Storage storage, Range range) {
    throw new UnsupportedOperationException(path + " is read by its index");
  }

  @Override
  public RowReader decode(InputStream chunks, Range range) {
    return new Reader(chunks, range.start());
  }

  private final class Reader implements PackedBatches.Source {
    private final InputStream in;
    private final long start;
    private final Function<Slice, Row> parser = PackedRows.INSTANCE.parser(typed);
    private final ByteSink payload = new ByteSink();
    private long offset;
    private long next;

    Reader(InputStream in, long start) {
      this.in = in;
      this.start = start;
    }

    @Override
    public boolean next() throws IOException {
      offset = next;
      payload.clear();
      if (in.readNBytes(payload.reserve(Integer.BYTES), 0, Integer.BYTES) == 0) {
        return false;
      }
      int size = Words.getInt(payload.array(), 0);
      payload.setSize(in.readNBytes(payload.reserve(size), 0, size));
      next += Integer.BYTES + size;
      return true;
    }

    @Override
    public Row row() {
      return parser.apply(payload.slice());
    }

    @Override
    public long offset() {
      return offset;
    }

    @Override
    public long storedPosition() {
      return start + offset;
    }

    @Override
    public long place() {
      return storedPosition();
    }

    @Override
    public Slice payload() {
      return payload.slice();
    }

    @Override
    public BatchReader batches() {
      return new PackedBatches(this, typed.size(), parser);
    }

    @Override
    public BadRowException fault(long place, Row row, String problem) {
      return new BadRowException(
          Storage.display(path),
          "offset " + place,
          problem,
          CsvField.row(row, IntStream.range(0, typed.size())));
    }

    @Override
    public void close() throws IOException {
      in.close();
    }
  }
}
