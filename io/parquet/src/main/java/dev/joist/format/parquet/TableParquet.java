package dev.joist.format.parquet;

import dev.joist.codec.Codec;
import dev.joist.core.row.ColumnType;
import dev.joist.format.TableFiles;
import dev.joist.schema.Column;
import dev.joist.storage.Storage;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.fs.Path;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Statistics;
import org.apache.parquet.format.Type;
import org.apache.parquet.format.UUIDType;

/** Writes packed rows as the Parquet files of a table whose fields have ids, and measures them. */
final class TableParquet implements TableFiles {
  private final ParquetWriters writers;

  /** Refuses a codec that Parquet does not have. */
  TableParquet(List<Field> fields, Codec codec) {
    PageCodecs.stored(codec);
    List<Column> columns =
        fields.stream().map(field -> Column.of(field.name(), field.type())).toList();
    this.writers = new ParquetWriters(columns, codec, List.of(), Map.of(), fields);
  }

  @Override
  public Writer create(Storage storage, Path file) throws IOException {
    return new ParquetWriter(storage, file, writers, RowGroupSize.FOR_SCANS);
  }

  @Override
  public void concatenate(Storage storage, List<Path> pieces, Path whole) throws IOException {
    writers.concatenate(storage, pieces, whole);
  }

  @Override
  public Measures measure(Storage storage, Path file, long length) throws IOException {
    Footer footer = Footer.read(storage, file, length);
    List<Long> starts = new ArrayList<>();
    List<Chunk> chunks = new ArrayList<>();
    for (RowGroupInfo group : footer.groups()) {
      starts.add(group.metadata().file_offset);
      for (Leaf leaf : footer.schema().leaves()) {
        ColumnMetaData chunk = group.chunk(leaf);
        Statistics statistics = chunk.statistics;
        chunks.add(
            new Chunk(
                leaf.element().field_id,
                leaf.repetition() > 0,
                chunk.total_compressed_size,
                chunk.num_values,
                statistics.null_count,
                statistics.bufferForMin_value(),
                statistics.bufferForMax_value()));
      }
    }
    return new Measures(footer.metadata().num_rows, starts, chunks);
  }

  /** The usual schema for the fields' types, with all else that the fields say. */
  static FileSchema identified(FileSchema usual, List<Field> fields) {
    Iterator<SchemaElement> elements = usual.elements().listIterator(1);
    fields.forEach(field -> identify(field, elements));
    return new FileSchema(usual.elements(), Provenance.LOCAL);
  }

  private static void identify(Field field, Iterator<SchemaElement> elements) {
    SchemaElement element = elements.next().setField_id(field.id());
    if (field.required()) {
      element.setRepetition_type(FieldRepetitionType.REQUIRED);
    }
    if (field.fixedBytes() > 0) {
      element.setType(Type.FIXED_LEN_BYTE_ARRAY).setType_length(field.fixedBytes());
      if (field.type() == ColumnType.Plain.STRING) {
        element.setLogicalType(LogicalType.UUID(new UUIDType())).unsetConverted_type();
      }
    }
    if (field.type() instanceof ColumnType.ListOf || field.type() instanceof ColumnType.MapOf) {
      // The repeated group in between has no id.
      elements.next();
    }
    field.inner().forEach(part -> identify(part, elements));
  }
}
