package dev.joist.plan.operator.rows;

import static java.util.Objects.requireNonNull;

import dev.joist.Limits;
import dev.joist.UsageException;
import dev.joist.core.bytes.ByteSink;
import dev.joist.core.bytes.Slice;
import dev.joist.core.row.Packed;
import dev.joist.core.row.Row;
import dev.joist.format.BadRowException;
import dev.joist.format.DataFile;
import dev.joist.format.Formats;
import dev.joist.format.PackedBatches;
import dev.joist.format.Range;
import dev.joist.format.RowReader;
import dev.joist.format.packed.PackedRows;
import dev.joist.plan.binding.Plan;
import dev.joist.plan.binding.PlanBinder;
import dev.joist.plan.logical.Node;
import dev.joist.plan.logical.Scan;
import dev.joist.plan.physical.ScanOrigin;
import dev.joist.schema.CsvField;
import dev.joist.schema.RowKey;
import dev.joist.schema.Schema;
import dev.joist.source.read.FileTable;
import dev.joist.source.read.TableFile;
import dev.joist.storage.Storage;
import java.util.List;
import java.util.function.Function;
import org.apache.hadoop.fs.Path;

/**
 * The records of a list, in its order. They are packed at once, and travel with the job as a file.
 */
public final class RecordList implements Plan.Leaf {
  private final Rows rows;

  /** Refuses a list that is too large to be part of a job. */
  public <R> RecordList(List<? extends R> records, Class<R> type) {
    RecordType<R> recordType = RecordType.of(type);
    ByteSink all = new ByteSink();
    ByteSink one = new ByteSink();
    for (R record : records) {
      one.clear();
      BeamValues.pack(recordType.toRow(record), one);
      Packed.writeField(one.slice(), all);
      if (all.size() > Limits.LIST_BYTES) {
        throw new UsageException(
            "a table of a list may have %d MiB; put these records in a file or a collection"
                .formatted(Limits.LIST_BYTES >> 20));
      }
    }
    Schema schema =
        new Schema(
            "the list of " + type.getSimpleName(),
            Formats.named("csv"),
            BeamTypes.columns(recordType.schema()),
            true,
            null);
    this.rows = new Rows(schema, all.slice().toArray());
  }

  @Override
  public Node bind(PlanBinder binder) {
    return Scan.of(
        ScanOrigin.files(this),
        FileTable.of(rows.schema, List.of(rows), TableFile.Access.SEQUENTIAL),
        RowKey.NONE);
  }

  /** Each packed row is a field of its bytes. */
  private static final class Rows implements DataFile {
    private final Schema schema;
    private final byte[] bytes;

    Rows(Schema schema, byte[] bytes) {
      this.schema = schema;
      this.bytes = bytes;
    }

    @Override
    public Path path() {
      return new Path("list");
    }

    /** It is never 0, which would make it a file with no columns. */
    @Override
    public long length() {
      return bytes.length + 1L;
    }

    @Override
    public List<String> columns() {
      return schema.names();
    }

    @Override
    public boolean splittable() {
      return false;
    }

    /** All rows belong to the range that starts at 0. */
    @Override
    public RowReader read(Storage storage, Range range) {
      Packed.Fields fields =
          new Packed.Fields().reset(range.start() == 0 ? Slice.of(bytes) : new Slice());
      Function<Slice, Row> parser = PackedRows.INSTANCE.parser(schema.columns());
      return new PackedBatches.Source() {
        private Slice packed = new Slice();
        private int index = -1;
        private long offset;

        @Override
        public boolean next() {
          boolean more = fields.hasNext();
          packed = more ? requireNonNull(fields.next()) : new Slice();
          offset = more ? packed.start() : bytes.length + 1L;
          index++;
          return more;
        }

        @Override
        public Row row() {
          return parser.apply(packed);
        }

        @Override
        public long offset() {
          return offset;
        }

        @Override
        public long storedPosition() {
          return offset;
        }

        @Override
        public Slice payload() {
          return packed;
        }

        @Override
        public long place() {
          return index;
        }

        @Override
        public BadRowException fault(long place, Row row, String problem) {
          byte[] text = CsvField.row(row, schema.all().stream());
          return new BadRowException(
              schema.name(),
              "index %d, the row %s".formatted(place, Slice.of(text).quoted()),
              problem,
              text);
        }

        @Override
        public void close() {}
      };
    }
  }
}
