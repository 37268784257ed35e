package dev.joist.format;

import dev.joist.core.row.ColumnType;
import dev.joist.storage.Storage;
import java.io.IOException;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.util.List;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** Writes packed rows as the files of a table whose fields have ids, and measures them. */
public interface TableFiles extends Serializable {
  /**
   * A column, or a part of one.
   *
   * @param fixedBytes the length of every stored value of bytes, or 16 for a string that is a UUID;
   *     otherwise 0
   * @param inner a struct's members, a list's element, or a map's key and value
   */
  record Field(
      int id, String name, ColumnType type, boolean required, int fixedBytes, List<Field> inner)
      implements Serializable {}

  /** One file under way, which can tell its size. */
  interface Writer extends FileWriters.Writer {
    /** About how large the file would be if it ended here. */
    long storedBytes();
  }

  /**
   * What a footer says of one field in one row group.
   *
   * @param entries its values and nulls
   * @param least in the format's plain form, as is {@code most}. Both are null if there are no
   *     values, if one is NaN, or if the greatest is too long to bound
   */
  record Chunk(
      int id,
      boolean repeated,
      long bytes,
      long entries,
      long nulls,
      @Nullable ByteBuffer least,
      @Nullable ByteBuffer most) {}

  /** What a footer says of its file. */
  record Measures(long rows, List<Long> groupStarts, List<Chunk> chunks) {}

  Writer create(Storage storage, Path file) throws IOException;

  /** Makes one file of several of its own, without decoding them. */
  void concatenate(Storage storage, List<Path> pieces, Path whole) throws IOException;

  /** Reads the footer of one of its own files. */
  Measures measure(Storage storage, Path file, long length) throws IOException;
}
