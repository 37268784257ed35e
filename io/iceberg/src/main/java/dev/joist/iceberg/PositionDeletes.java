package dev.joist.iceberg;

import dev.joist.BadDataException;
import dev.joist.core.batch.Batch;
import dev.joist.core.batch.UnreadableColumnException;
import dev.joist.core.batch.Vector;
import dev.joist.core.bytes.Slice;
import dev.joist.core.row.ColumnType;
import dev.joist.core.row.Packed;
import dev.joist.format.BatchReader;
import dev.joist.format.Needs;
import dev.joist.format.managed.Deletes;
import dev.joist.format.managed.ManagedFile;
import dev.joist.format.managed.ManagedTable;
import dev.joist.format.managed.TableField;
import dev.joist.storage.Storage;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.MetadataColumns;
import org.apache.iceberg.deletes.PositionDeleteIndex;
import org.apache.iceberg.deletes.PositionDeleteIndexUtil;
import org.apache.iceberg.types.Types;

/**
 * The rows of one data file that are deleted by their positions. However large the delete files
 * are, it holds no more than a bit for each row.
 *
 * @param location that of the data file, exactly as the metadata spells it
 */
record PositionDeletes(String location, List<DeleteFile> vectors, List<ManagedFile> files)
    implements Deletes {

  /** The columns of a position delete file. */
  static final ManagedTable COLUMNS =
      new ManagedTable(
          "position deletes",
          null,
          List.of(
              column(MetadataColumns.DELETE_FILE_PATH, ColumnType.Plain.STRING),
              column(MetadataColumns.DELETE_FILE_POS, ColumnType.LONG)),
          ManagedTable.Matching.BY_ID);

  private static TableField column(Types.NestedField field, ColumnType type) {
    return TableField.of(field.fieldId(), field.name(), type);
  }

  @Override
  public Filter open(Storage storage) throws IOException {
    PositionDeleteIndex deleted = PositionDeleteIndexUtil.merge(List.of());
    for (DeleteFile vector : vectors) {
      deleted.merge(read(storage, vector));
    }
    for (ManagedFile file : files) {
      try {
        read(storage, file, deleted);
      } catch (UnreadableColumnException e) {
        throw e.unwrap();
      }
    }
    return Filter.ofPositions(deleted::isDeleted);
  }

  private static PositionDeleteIndex read(Storage storage, DeleteFile vector) throws IOException {
    byte[] bytes = new byte[Math.toIntExact(vector.contentSizeInBytes())];
    try (FSDataInputStream in = storage.open(ManagedFile.locate(storage, vector.location()))) {
      in.readFully(vector.contentOffset(), bytes);
    }
    try {
      return PositionDeleteIndex.deserialize(bytes, vector);
    } catch (RuntimeException e) {
      throw new BadDataException(
          vector.location() + " has a damaged deletion vector: " + e.getMessage(), e);
    }
  }

  /** One file may serve many data files. It is sorted by them, so most of it is skipped. */
  private void read(Storage storage, ManagedFile file, PositionDeleteIndex deleted)
      throws IOException {
    byte[] own = Slice.of(location).toArray();
    Needs needs = new Needs(COLUMNS.schema().all(), List.of(new OfFile(location)));
    try (BatchReader reader = file.narrowed(needs).batches(storage)) {
      for (Batch batch = reader.next(); batch != null; batch = reader.next()) {
        Vector paths = batch.column(0);
        batch.retain(row -> paths.value(row).contentEquals(own));
        for (int i = 0; i < batch.selection().count(); i++) {
          deleted.delete(Packed.getLong(batch.column(1).value(batch.selection().rows()[i])));
        }
      }
    }
  }

  private record OfFile(String location) implements Needs.Bound {
    @Override
    public boolean mayHold(Slice least, Slice most) {
      Slice own = Slice.of(location);
      return least.compare(own) <= 0 && most.compare(own) >= 0;
    }

    @Override
    public int column() {
      return 0;
    }
  }
}
