package dev.joist.format.parquet;

import dev.joist.Limits;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.RowGroup;

/**
 * A row group that has rows.
 *
 * @param firstRow how many rows of the file come before it
 * @param start where its first page is in the file
 * @param storedBytes the size of all its pages
 */
record RowGroupInfo(RowGroup metadata, long firstRow, long start, long storedBytes) {
  /** Checks a row group against its file, whose pages lie before {@code end}. */
  static RowGroupInfo of(RowGroup group, long firstRow, FileSchema schema, long end) {
    if (group.num_rows < 0
        || group.columns.isEmpty()
        || group.columns.size() != schema.leaves().size()) {
      throw UnreadableParquet.damaged("a row group does not fit the schema");
    }
    long start = end;
    long stored = 0;
    for (Leaf leaf : schema.leaves()) {
      ColumnChunk chunk = group.columns.get(leaf.ordinal());
      if (chunk.isSetFile_path() && !chunk.file_path.isEmpty()) {
        throw UnreadableParquet.unsupported("its pages are in other files; name those");
      }
      ColumnMetaData column = chunk.meta_data;
      if (column == null
          || column.type != leaf.physical()
          || startOf(column) < ParquetFormat.MAGIC.length()
          || column.total_compressed_size < 1
          || column.total_compressed_size > end - startOf(column)
          || column.num_values < group.num_rows
          || (leaf.repetition() == 0 && column.num_values != group.num_rows)) {
        throw UnreadableParquet.damaged("a chunk does not fit its row group or the file")
            .inColumn(leaf.name());
      }
      start = Math.min(start, startOf(column));
      stored += column.total_compressed_size;
    }
    return new RowGroupInfo(group, firstRow, start, stored);
  }

  /** Where a chunk's first page is. Some writers give zero for a page that is not there. */
  static long startOf(ColumnMetaData chunk) {
    long dictionary = chunk.dictionary_page_offset;
    return dictionary > 0 && (dictionary < chunk.data_page_offset || chunk.data_page_offset == 0)
        ? dictionary
        : chunk.data_page_offset;
  }

  long rows() {
    return metadata.num_rows;
  }

  ColumnMetaData chunk(Leaf leaf) {
    return metadata.columns.get(leaf.ordinal()).meta_data;
  }

  /**
   * What each row counts for in a reader's offset: its share of the pages before compression, and
   * at least one. It does not depend on which columns are read.
   */
  long rowBytes() {
    return rowBytes(metadata);
  }

  static long rowBytes(RowGroup group) {
    return Math.max(0, Math.min(group.total_byte_size / group.num_rows, Limits.RECORD_BYTES)) + 1;
  }
}
