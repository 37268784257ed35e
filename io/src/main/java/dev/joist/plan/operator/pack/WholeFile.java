package dev.joist.plan.operator.pack;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joist.BadDataException;
import dev.joist.core.bytes.ByteSink;
import dev.joist.core.bytes.Slice;
import dev.joist.core.bytes.Words;
import dev.joist.core.row.Row;
import dev.joist.format.BadRowException;
import dev.joist.format.DataFile;
import dev.joist.format.Range;
import dev.joist.format.RowReader;
import dev.joist.storage.Storage;
import dev.joist.writable.SequenceRow;
import dev.joist.writable.WritableType;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import org.apache.hadoop.fs.Path;

/** Any file as one record: its name as a Text, and its bytes as a BytesWritable. */
record WholeFile(Path path, String name, long size) implements DataFile {
  /** Even an empty file has a record, and so needs a range to be in. */
  @Override
  public long length() {
    return size + 1;
  }

  @Override
  public List<String> columns() {
    return List.of("key", "value");
  }

  @Override
  public boolean splittable() {
    return false;
  }

  @Override
  public RowReader read(Storage storage, Range range) throws IOException {
    ByteSink key = new ByteSink();
    WritableType.ofText().fromText(Slice.of(name), key);
    byte[] value = new byte[Integer.BYTES + Math.toIntExact(size)];
    Words.putInt(value, 0, (int) size);
    // Not through Storage.open: here a .crc file is only another file.
    try (InputStream in = storage.fileSystem(path).open(path)) {
      if (in.readNBytes(value, Integer.BYTES, (int) size) < size || in.read() >= 0) {
        throw new BadDataException(
            Storage.display(path) + " changed while it was being packed; pack it again");
      }
    }
    Row row =
        new SequenceRow(WritableType.ofText(), WritableType.ofBytes())
            .set(key.slice(), Slice.of(value));
    return new RowReader() {
      private int moves;

      @Override
      public boolean next() {
        return ++moves == 1;
      }

      @Override
      public Row row() {
        return row;
      }

      @Override
      public long offset() {
        return moves > 1 ? length() : 0;
      }

      @Override
      public long storedPosition() {
        return offset();
      }

      @Override
      public BadRowException fault(String problem) {
        return new BadRowException(
            Storage.display(path), "offset 0", problem, name.getBytes(UTF_8));
      }

      @Override
      public void close() {}
    };
  }
}
