package dev.joist.format;

import dev.joist.codec.Codec;
import dev.joist.core.row.RowEncoder;
import dev.joist.options.ReadOptions;
import dev.joist.options.WriteOptions;
import dev.joist.schema.Column;
import dev.joist.schema.Origin;
import dev.joist.schema.Projection;
import dev.joist.schema.Schema;
import dev.joist.storage.Storage;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;

/**
 * A kind of file. Each lives in a package of its own and is announced by a {@link FormatRegistrar};
 * other code asks what a format can do, never which one it is. An instance is light: a format's
 * libraries load when it first opens or plans a file.
 */
public interface Format extends Origin {
  /** What a format is like. */
  enum Trait {
    /** Its files are text, which can be printed. Compression shows in their names. */
    TEXT,
    /** Its files may have any columns, which a header may name. */
    DELIMITED,
    /** Its columns have types, which untyped text must be given before it is written. */
    TYPED,
    /** Each row names its own fields, so the files of one input may differ in their columns. */
    SPARSE,
    /** Every record has a key, which is made of the job's. */
    KEYED,
    /** Its records must ascend by key, and a key may not be cut across parts. */
    SORTED,
    /** A part is a folder, so an output cannot be one file. */
    FOLDERS,
    /** Jobs go through {@code HadoopFormatIO} where they can. */
    HADOOP,
    /** A reader in the middle of a file knows how many rows come before. */
    NUMBERS_ROWS,
    /** Only Joist's own temporary results have it. */
    INTERNAL
  }

  boolean has(Trait trait);

  /** The endings of the names that are read as this format, with their dots. */
  default List<String> extensions() {
    return List.of();
  }

  /** The endings of the output names that ask for one file of this format. */
  default List<String> outputExtensions() {
    return extensions();
  }

  /** What follows the number in the name of a dataset's part. */
  default String partSuffix(Codec codec) {
    return extensions().get(0);
  }

  /** The lowest version of the manifest that can name this format. */
  default int manifestVersion() {
    return 2;
  }

  /** Whether a file is of this format whatever its name, given up to its first 16 bytes. */
  default boolean recognises(Storage storage, FileStatus file, byte[] head) throws IOException {
    return false;
  }

  /**
   * The file that holds the rows, if a folder with these visible entries is one file of this
   * format.
   */
  default Optional<Path> dataAmong(Storage storage, Path folder, List<FileStatus> entries)
      throws IOException {
    return Optional.empty();
  }

  /** The file that holds the rows of a dataset's part. */
  default Path dataOf(Path part) {
    return part;
  }

  /** Reads the head or the footer of a file that no manifest describes. */
  OpenedFile open(Storage storage, Path file, long length, ReadRequest request) throws IOException;

  /**
   * The files of one table, in their order, with this format's guesses at their columns made one.
   */
  default List<OpenedFile> reconcile(List<OpenedFile> files) {
    return files;
  }

  /** Opens the file of a dataset's part, which will be read through {@link DataFile#decode}. */
  default OpenedFile openPart(
      Storage storage, Path file, long length, Layout layout, ReadOptions options)
      throws IOException {
    return open(storage, file, length, new ReadRequest(options));
  }

  /**
   * Whether a part has the columns that its manifest names, given the stored bytes before its rows.
   */
  default boolean agrees(Layout layout, Schema opened, InputStream header) throws IOException {
    return opened.names().equals(layout.names());
  }

  /**
   * The {@link ReadOptions#stated} that took effect on a file that it opened with this schema. One
   * that no file of an input takes is refused.
   */
  default Set<String> readOptions(Schema opened) {
    return Set.of();
  }

  /** Those of them that a dataset's manifest leaves open. */
  default Set<String> partOptions(Schema opened) {
    return Set.of();
  }

  /** The {@link WriteOptions#stated} that it takes. Any other is refused. */
  Set<String> writeOptions();

  /** Plans an output of the columns that {@code projection} picks from rows of {@code source}. */
  OutputPlan plan(WriteOptions options, Schema source, Projection projection);

  /** The format that rows of this one are written in, if the call names none. */
  default Format writtenAs(Schema source, Projection projection) {
    return this;
  }

  /** The text format in which a table of this one is shown on a terminal or in a pipe. */
  default Format printedAs(Schema shown) {
    return has(Trait.TEXT) ? writtenAs(shown, Projection.all(shown)) : Formats.named("csv");
  }

  /**
   * How {@code cat} shows these columns, where that differs from writing them as {@link
   * #printedAs}.
   */
  default Optional<RowEncoder.Factory> printers(Schema shown, int[] columns) {
    return Optional.empty();
  }

  /** How a column whose {@link Column.Declared} type is this format's unites with other files'. */
  default Evolution evolution(Column column) {
    return Evolution.NONE;
  }

  /** Its files for a table whose fields have ids. It refuses a codec that it does not have. */
  default TableFiles tableFiles(List<TableFiles.Field> fields, Codec codec) {
    throw new UnsupportedOperationException(word() + " is not written with field ids");
  }
}
