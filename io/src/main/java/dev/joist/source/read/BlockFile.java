package dev.joist.source.read;

import static java.util.Objects.requireNonNullElse;

import dev.joist.core.block.Block;
import dev.joist.core.block.RecordCursor;
import dev.joist.core.bytes.Slice;
import dev.joist.core.row.Row;
import dev.joist.format.BadRowException;
import dev.joist.format.BatchReader;
import dev.joist.format.DataFile;
import dev.joist.format.PackedBatches;
import dev.joist.format.Range;
import dev.joist.format.RowReader;
import dev.joist.format.packed.PackedRows;
import dev.joist.schema.CsvField;
import dev.joist.schema.EventTime;
import dev.joist.schema.Schema;
import dev.joist.storage.Storage;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * A block of packed rows from an earlier step of the same pipeline, as a file. A row's offset is
 * the position that it was given there.
 */
public record BlockFile(Schema schema, @Nullable Block block) implements DataFile {
  /**
   * The table whose rows will come in blocks. Its one file has no bytes, and stands for them all.
   */
  public static FileTable table(Schema schema) {
    return FileTable.of(schema, List.of(new BlockFile(schema, null)), TableFile.Access.PLAIN);
  }

  /** Gives a scan a block of such a table, with the steps that its file has gathered. */
  public static void append(TableFile file, Block block, TableScan scan) {
    Optional.ofNullable(block.tally()).ifPresent(scan::carry);
    scan.append(
        new Split(
            0,
            file.withData(new BlockFile(((BlockFile) file.data()).schema, block)),
            new Range(0, 0)));
  }

  @Override
  public Path path() {
    return new Path("rows");
  }

  @Override
  public long length() {
    return 0;
  }

  @Override
  public List<String> columns() {
    return schema.names();
  }

  @Override
  public boolean splittable() {
    return false;
  }

  @Override
  public RowReader read(Storage storage, Range range) {
    RecordCursor records = requireNonNullElse(block, Block.EMPTY).cursor();
    Function<Slice, Row> parser = PackedRows.INSTANCE.parser(schema.columns());
    Slice payload = new Slice();
    return new PackedBatches.Source() {
      @Override
      public boolean next() throws IOException {
        return records.next();
      }

      @Override
      public Row row() {
        return parser.apply(payload());
      }

      @Override
      public long offset() {
        return records.record().word(0);
      }

      @Override
      public long storedPosition() {
        return 0;
      }

      @Override
      public Slice payload() {
        return records.record().value(payload);
      }

      @Override
      public long place() {
        return 0;
      }

      @Override
      public BatchReader batches() {
        return new PackedBatches(this, schema.columns().size(), parser);
      }

      @Override
      public BadRowException fault(long place, Row row, String problem) {
        byte[] text =
            CsvField.row(
                row,
                schema.all().stream()
                    .filter(column -> !EventTime.isHidden(schema.columns().get(column))));
        return new BadRowException(
            schema.name(), "the row " + Slice.of(text).quoted(), problem, text);
      }

      @Override
      public void close() {}
    };
  }
}
