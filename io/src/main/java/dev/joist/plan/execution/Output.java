package dev.joist.plan.execution;

import static dev.joist.Wording.mark;

import dev.joist.UsageException;
import dev.joist.codec.Codec;
import dev.joist.format.Format;
import dev.joist.format.Formats;
import dev.joist.options.LoadOptions;
import dev.joist.options.WriteOptions;
import dev.joist.plan.physical.OutputRows;
import dev.joist.plan.physical.Store;
import dev.joist.sink.Staging;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Where a plan's rows go.
 *
 * @param path a file, a dataset's folder or a store's table; null for standard output
 * @param folders the columns that become partition folders
 */
public record Output(
    @Nullable String path,
    Staging.Existing existing,
    Content content,
    WriteOptions format,
    LoadOptions load,
    List<String> folders) {
  /** What is made of the rows. */
  public enum Content {
    ROWS,
    /** A file for each record of a pack. */
    FILES
  }

  /**
   * Endings that promise a kind of file that Joist does not write, and that no folder should have.
   */
  private static final Set<String> FOREIGN =
      Set.of(
          ".7z",
          ".arrow",
          ".br",
          ".db",
          ".docx",
          ".duckdb",
          ".feather",
          ".htm",
          ".html",
          ".lz",
          ".lzma",
          ".ods",
          ".pdf",
          ".rar",
          ".sql",
          ".sqlite",
          ".tar",
          ".tgz",
          ".xls",
          ".xlsb",
          ".xlsm",
          ".xlsx",
          ".xml",
          ".xz",
          ".yaml",
          ".yml",
          ".z",
          ".zip");

  Optional<Store> store() {
    return path == null ? Optional.empty() : Store.of(path);
  }

  Store.Loading loading() {
    return new Store.Loading(existing, folders, format, load);
  }

  /** The format that the path names, if it names one file. */
  Optional<Format> fileFormat() {
    return path == null || content == Content.FILES ? Optional.empty() : Formats.ofOutputName(path);
  }

  /** Whether reading it gives the columns that its files have, and no others. */
  boolean isReadAsWritten() {
    return path != null && store().isEmpty() && content == Content.ROWS && folders.isEmpty();
  }

  /** Refuses options that do not go with this kind of output. */
  void check() {
    if (content == Content.FILES
        && (path == null || store().isPresent() || Formats.ofOutputName(path).isPresent())) {
      throw new UsageException(mark("unpack needs -o, the folder to make"));
    }
    if (store().isPresent()) {
      return;
    }
    checkFolders();
    if (load.isStated()) {
      throw new UsageException(
          mark(
              "--family, --row-key, --append and --timestamp are for -o hbase://TABLE, and --append for -o iceberg://CATALOG/db.table too"));
    }
    if (load.unique()) {
      throw new UsageException(mark("--unique is for sort, and for -o hbase://TABLE"));
    }
    if (path != null
        && content == Content.ROWS
        && fileFormat().isEmpty()
        && (FOREIGN.contains(Formats.extension(path)) || Codec.ofName(path) != Codec.NONE)) {
      throw new UsageException(
          "%s names a kind of file that Joist does not write; end the name as in .csv, .csv.gz or .parquet, or with / for a dataset folder"
              .formatted(path));
    }
  }

  private void checkFolders() {
    if (folders.isEmpty() && existing == Staging.Existing.OVERWRITE_FOLDERS) {
      throw new UsageException(
          mark("--overwrite-partitions needs --partition-by, with the table's partition columns"));
    }
    if (folders.isEmpty()) {
      return;
    }
    if (content == Content.FILES) {
      throw new UsageException(mark("--partition-by is for a table of files, not for unpack"));
    }
    if (path == null || fileFormat().isPresent()) {
      throw new UsageException(
          mark(
              "--partition-by writes folders, so it needs -o with a folder's name; choose the format with --format"));
    }
  }

  /** The format for some rows: the one that is asked for, or else the name's, or else their own. */
  Format formatFor(OutputRows rows) {
    String word = format.format();
    Format asked = word == null ? null : Formats.named(word);
    Format own = Formats.of(rows.outputSteps().schema());
    if (path == null) {
      if (asked != null && asked.has(Format.Trait.FOLDERS)) {
        throw new UsageException(mark("a MapFile is a folder, so it needs -o"));
      }
      return asked != null ? asked : own.printedAs(rows.schema());
    }
    Format named = fileFormat().orElse(null);
    if (named == null) {
      return asked != null
          ? asked
          : own.writtenAs(rows.outputSteps().schema(), rows.outputSteps().projection());
    }
    // Any text is at home in a .txt file.
    Format chosen =
        asked != null
            ? asked
            : Formats.extension(path).equals(".txt") ? own.printedAs(rows.schema()) : named;
    if (!chosen.equals(named) && !(chosen.has(Format.Trait.TEXT) && named.has(Format.Trait.TEXT))) {
      throw new UsageException(
          mark("--format ") + chosen.word() + " does not go with the name " + path);
    }
    return chosen;
  }

  /** The options for a format, with the codec that the name asks for. */
  WriteOptions optionsFor(Format chosen) {
    if (path == null || fileFormat().isEmpty()) {
      return format;
    }
    Codec named = Codec.ofName(path);
    Codec asked = format.codec();
    if (asked != null && asked != named && (named != Codec.NONE || chosen.has(Format.Trait.TEXT))) {
      throw new UsageException(
          mark("--codec %s does not go with the name %s, by which readers will know the codec; call it %s%s")
              .formatted(
                  asked.word(),
                  path,
                  path.substring(0, path.length() - named.extension().length()),
                  asked.extension()));
    }
    return named == Codec.NONE ? format : format.withCodec(named);
  }
}
