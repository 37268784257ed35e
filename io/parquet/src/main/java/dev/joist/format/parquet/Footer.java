package dev.joist.format.parquet;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joist.codec.Codec;
import dev.joist.format.Part;
import dev.joist.storage.Storage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.Path;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.Util;

/**
 * A file's footer, parsed and checked. Threads share it, so none may change its structures.
 *
 * <pre>
 * file:  PAR1 | row groups | page indexes | footer | the footer's length (4 bytes) | PAR1
 * </pre>
 *
 * @param groups those that have rows
 * @param start where the footer starts in the file
 * @param crc the checksum of its bytes, by which it is known again
 */
record Footer(
    FileMetaData metadata, FileSchema schema, List<RowGroupInfo> groups, long start, int crc) {
  private static final int MAGIC_BYTES = 4;
  private static final int END_BYTES = Integer.BYTES + MAGIC_BYTES;

  static Footer read(Storage storage, Path file, long length) throws IOException {
    try (FSDataInputStream in = storage.open(file)) {
      int size = size(in, length);
      byte[] bytes = new byte[size];
      long start = length - END_BYTES - size;
      in.seek(start);
      in.readFully(bytes);
      FileMetaData metadata = parse(bytes);
      if (metadata.isSetEncryption_algorithm()) {
        throw encrypted();
      }
      FileSchema schema = new FileSchema(metadata.schema, Provenance.of(metadata).int96());
      return new Footer(
          metadata, schema, groups(metadata, schema, start), start, Part.crcOf(bytes, 0, size));
    } catch (UnreadableParquet e) {
      throw e.in(file);
    }
  }

  private static int size(FSDataInputStream in, long length) throws IOException {
    byte[] end = new byte[END_BYTES];
    if (length >= MAGIC_BYTES + END_BYTES) {
      in.seek(length - END_BYTES);
      in.readFully(end);
    }
    String magic = new String(end, Integer.BYTES, MAGIC_BYTES, UTF_8);
    if (magic.equals(ParquetFormat.ENCRYPTED_MAGIC)) {
      throw encrypted();
    }
    if (!magic.equals(ParquetFormat.MAGIC)) {
      throw UnreadableParquet.damaged(
          "it does not end with a Parquet footer, so it is cut short or is not Parquet");
    }
    int size = LittleEndian.getInt(end, 0);
    if (size < 1 || size > length - END_BYTES - MAGIC_BYTES) {
      throw UnreadableParquet.damaged("its footer's length does not fit the file");
    }
    if (size > ParquetLimits.FOOTER_BYTES) {
      throw UnreadableParquet.pastLimit("its footer", ParquetLimits.FOOTER_BYTES);
    }
    return size;
  }

  private static UnreadableParquet encrypted() {
    return UnreadableParquet.unsupported(
        "it is encrypted; decrypt it with the program that wrote it");
  }

  /** With the footer's size as the limit, no list or string in it can claim more. */
  private static FileMetaData parse(byte[] bytes) {
    try {
      return Util.readFileMetaData(new ByteArrayInputStream(bytes), bytes.length);
    } catch (IOException | RuntimeException e) {
      throw UnreadableParquet.damaged("its footer cannot be parsed");
    }
  }

  private static List<RowGroupInfo> groups(FileMetaData metadata, FileSchema schema, long end) {
    List<RowGroupInfo> groups = new ArrayList<>();
    long rows = 0;
    for (RowGroup group : metadata.row_groups) {
      if (group.num_rows != 0) {
        groups.add(RowGroupInfo.of(group, rows, schema, end));
      }
      rows += group.num_rows;
    }
    // Some writers leave the total at zero.
    if (metadata.num_rows != 0 && metadata.num_rows != rows) {
      throw UnreadableParquet.damaged("its row groups do not have the rows that its footer counts");
    }
    return groups;
  }

  Provenance provenance() {
    return Provenance.of(metadata);
  }

  /** The size of all rows, in the terms of {@link RowGroupInfo#rowBytes}. */
  long decodedBytes() {
    return groups.stream().mapToLong(group -> group.rows() * group.rowBytes()).sum();
  }

  /** The codec of its first chunk, which is nearly always that of all. */
  Codec codec() {
    return groups.isEmpty()
        ? Codec.NONE
        : PageCodecs.nearest(groups.get(0).chunk(schema.leaves().get(0)).codec);
  }
}
