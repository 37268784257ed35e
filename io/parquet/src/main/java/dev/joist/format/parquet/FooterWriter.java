package dev.joist.format.parquet;

import static dev.joist.Wording.mark;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joist.BadDataException;
import dev.joist.core.bytes.ByteSink;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnIndex;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.ColumnOrder;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.KeyValue;
import org.apache.parquet.format.OffsetIndex;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.TypeDefinedOrder;
import org.apache.parquet.format.Util;
import org.jspecify.annotations.Nullable;

/** What follows a file's row groups: the page indexes and the footer. */
final class FooterWriter {

  private final FileMetaData footer;
  private final ByteSink columnIndexes = new ByteSink();
  private final ByteSink offsetIndexes = new ByteSink();

  /** The {@code notes} are those of {@link ColumnNotes}. */
  FooterWriter(FileSchema schema, Map<String, String> notes) {
    footer = new FileMetaData(1, schema.elements(), 0, new ArrayList<>());
    Provenance.sign(footer, schema);
    notes.forEach(
        (key, value) -> footer.addToKey_value_metadata(new KeyValue(key).setValue(value)));
    schema
        .leaves()
        .forEach(leaf -> footer.addToColumn_orders(ColumnOrder.TYPE_ORDER(new TypeDefinedOrder())));
  }

  /**
   * Takes the page indexes of a chunk. Until the end, their offsets count from the first of their
   * kind.
   */
  ColumnChunk index(ColumnMetaData metadata, @Nullable ColumnIndex bounds, OffsetIndex pages)
      throws IOException {
    ColumnChunk chunk = new ColumnChunk(0).setMeta_data(metadata);
    if (bounds != null) {
      int start = columnIndexes.size();
      Util.writeColumnIndex(bounds, columnIndexes);
      chunk.setColumn_index_offset(start).setColumn_index_length(columnIndexes.size() - start);
    }
    int start = offsetIndexes.size();
    Util.writeOffsetIndex(pages, offsetIndexes);
    return chunk.setOffset_index_offset(start).setOffset_index_length(offsetIndexes.size() - start);
  }

  /** Adds a group whose chunks came from {@link #index}. */
  void add(RowGroup group) {
    footer.addToRow_groups(group);
    footer.num_rows += group.num_rows;
  }

  /** Ends a file that has {@code position} bytes so far. */
  void writeTo(OutputStream out, long position) throws IOException {
    for (RowGroup group : footer.row_groups) {
      for (ColumnChunk chunk : group.columns) {
        chunk.column_index_offset += chunk.isSetColumn_index_offset() ? position : 0;
        chunk.offset_index_offset += position + columnIndexes.size();
      }
    }
    ByteSink end = new ByteSink();
    Util.writeFileMetaData(footer, end);
    if (end.size() > ParquetLimits.FOOTER_BYTES) {
      throw new BadDataException(
          "a Parquet file's footer would pass the limit of "
              + (ParquetLimits.FOOTER_BYTES >> 20)
              + mark(" MiB; write a dataset, with more --partitions"));
    }
    LittleEndian.write(end.size(), Integer.BYTES, end);
    end.write(ParquetFormat.MAGIC.getBytes(UTF_8));
    for (ByteSink part : List.of(columnIndexes, offsetIndexes, end)) {
      out.write(part.array(), 0, part.size());
    }
  }
}
