package dev.joist.format.parquet;

import dev.joist.codec.Codec;
import dev.joist.format.FileWriters;
import dev.joist.format.Layout;
import dev.joist.format.TableFiles;
import dev.joist.schema.Column;
import dev.joist.storage.Storage;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.fs.Path;
import org.apache.parquet.format.SortingColumn;

/**
 * Writes the files of one output. Each piece is a whole Parquet file.
 *
 * @param fields the columns as a table has them, with ids; empty if they belong to no table
 */
record ParquetWriters(
    List<Column> columns,
    Codec codec,
    List<Sorted> order,
    Map<String, String> notes,
    List<TableFiles.Field> fields)
    implements FileWriters {
  /** A leaf by which the rows are sorted. Nulls come last in both directions. */
  record Sorted(int leaf, boolean descending) implements Serializable {
    SortingColumn stored() {
      return new SortingColumn(leaf, descending, false);
    }
  }

  FileSchema schema() {
    FileSchema usual = ParquetSchemas.of(columns);
    return fields.isEmpty() ? usual : TableParquet.identified(usual, fields);
  }

  @Override
  public Writer whole(Storage storage, Path file, Layout layout) throws IOException {
    return new ParquetWriter(
        storage,
        file,
        this,
        layout.key().isEmpty() ? RowGroupSize.FOR_SCANS : RowGroupSize.FOR_LOOKUPS);
  }

  @Override
  public Writer piece(Storage storage, Path file, Layout layout, int number) throws IOException {
    return new ParquetWriter(storage, file, this, RowGroupSize.FOR_SCANS);
  }

  @Override
  public void concatenate(Storage storage, List<Path> pieces, Path whole) throws IOException {
    RowGroupAppender.write(storage, pieces, whole, new FooterWriter(schema(), notes));
  }
}
