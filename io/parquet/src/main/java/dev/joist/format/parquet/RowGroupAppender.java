package dev.joist.format.parquet;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joist.storage.Storage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongFunction;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.Path;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnIndex;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.OffsetIndex;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.Util;

/** Makes one file of several by appending their column chunks, which are not decoded. */
final class RowGroupAppender {
  private static final int COPY_BYTES = 256 << 10;

  private RowGroupAppender() {}

  /**
   * The pieces must be {@link ParquetWriter}'s, with the schema of {@code footerWriter}, which is
   * still empty.
   */
  static void write(Storage storage, List<Path> pieces, Path whole, FooterWriter footerWriter)
      throws IOException {
    byte[] buffer = new byte[COPY_BYTES];
    try (OutputStream out = storage.create(whole)) {
      out.write(ParquetFormat.MAGIC.getBytes(UTF_8));
      long position = ParquetFormat.MAGIC.length();
      for (Path piece : pieces) {
        Footer footer =
            Footer.read(storage, piece, storage.fileSystem(piece).getFileStatus(piece).getLen());
        long pageBytes = footer.groups().stream().mapToLong(RowGroupInfo::storedBytes).sum();
        long indexStart = ParquetFormat.MAGIC.length() + pageBytes;
        try (FSDataInputStream in = storage.open(piece)) {
          in.seek(ParquetFormat.MAGIC.length());
          for (long left = pageBytes; left > 0; left -= COPY_BYTES) {
            int length = (int) Math.min(left, COPY_BYTES);
            in.readFully(buffer, 0, length);
            out.write(buffer, 0, length);
          }
          byte[] indexes = in.readNBytes(Math.toIntExact(footer.start() - indexStart));
          LongFunction<InputStream> indexAt =
              offset ->
                  new ByteArrayInputStream(indexes, (int) (offset - indexStart), indexes.length);
          for (RowGroupInfo group : footer.groups()) {
            footerWriter.add(
                moved(
                    group.metadata(),
                    position - ParquetFormat.MAGIC.length(),
                    indexAt,
                    footerWriter));
          }
        }
        position += pageBytes;
      }
      footerWriter.writeTo(out, position);
    }
  }

  private static RowGroup moved(
      RowGroup group, long shift, LongFunction<InputStream> indexAt, FooterWriter footerWriter)
      throws IOException {
    List<ColumnChunk> chunks = new ArrayList<>();
    for (ColumnChunk chunk : group.columns) {
      ColumnMetaData metadata = chunk.meta_data;
      metadata.data_page_offset += shift;
      metadata.dictionary_page_offset += metadata.isSetDictionary_page_offset() ? shift : 0;
      OffsetIndex pages = Util.readOffsetIndex(indexAt.apply(chunk.offset_index_offset));
      pages.page_locations.forEach(page -> page.offset += shift);
      ColumnIndex bounds =
          chunk.isSetColumn_index_offset()
              ? Util.readColumnIndex(indexAt.apply(chunk.column_index_offset))
              : null;
      chunks.add(footerWriter.index(metadata, bounds, pages));
    }
    return group.setColumns(chunks).setFile_offset(group.file_offset + shift);
  }
}
