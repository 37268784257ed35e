package dev.joist.format.sequence;

import static dev.joist.Wording.mark;

import dev.joist.UsageException;
import dev.joist.codec.Codec;
import dev.joist.core.bytes.ByteSink;
import dev.joist.core.row.RowEncoder;
import dev.joist.format.DataFile;
import dev.joist.format.Dialect;
import dev.joist.format.Format;
import dev.joist.format.FormatRegistrar;
import dev.joist.format.Layout;
import dev.joist.format.OpenedFile;
import dev.joist.format.OutputPlan;
import dev.joist.format.ReadRequest;
import dev.joist.format.text.TextFormat;
import dev.joist.options.ReadOptions;
import dev.joist.options.WriteOptions;
import dev.joist.schema.Column;
import dev.joist.schema.Projection;
import dev.joist.schema.Schema;
import dev.joist.storage.Storage;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;

/** Hadoop's files of keys and values. */
public enum SequenceFormat implements Format {
  SEQ,
  /** A folder with a sorted SequenceFile and an index of it. */
  MAPFILE;

  /** Announces these formats. */
  public static final class Registrar implements FormatRegistrar {
    @Override
    public List<Format> formats() {
      return List.of(values());
    }
  }

  @Override
  public String word() {
    return name().toLowerCase(Locale.ROOT);
  }

  @Override
  public boolean has(Trait trait) {
    return switch (trait) {
      case KEYED, HADOOP -> true;
      case SORTED, FOLDERS -> this == MAPFILE;
      default -> false;
    };
  }

  @Override
  public List<String> extensions() {
    return this == SEQ ? List.of(".seq") : List.of();
  }

  @Override
  public String partSuffix(Codec codec) {
    return "";
  }

  @Override
  public int manifestVersion() {
    return 1;
  }

  @Override
  public Optional<String> defaultKey(Schema schema) {
    return schema.hasWritables() ? Optional.of("key") : Optional.empty();
  }

  @Override
  public boolean recognises(Storage storage, FileStatus file, byte[] head) {
    return this == SEQ
        && HeaderFormat.versionOf(
                Arrays.copyOf(head, Math.min(head.length, HeaderFormat.MAGIC_BYTES)))
            > 0;
  }

  @Override
  public Optional<Path> dataAmong(Storage storage, Path folder, List<FileStatus> entries)
      throws IOException {
    return this == MAPFILE && MapFiles.isMapFile(storage, entries)
        ? Optional.of(dataOf(folder))
        : Optional.empty();
  }

  @Override
  public Path dataOf(Path part) {
    return this == MAPFILE ? new Path(part, MapFiles.DATA) : part;
  }

  @Override
  public OpenedFile open(Storage storage, Path path, long length, ReadRequest request)
      throws IOException {
    DataFile data = SequenceTable.open(storage, path, length);
    ReadOptions options = request.options();
    Optional<HiveTable> hive =
        this == SEQ && data instanceof SequenceDataFile file
            ? HiveTable.in(storage, file, options)
            : Optional.empty();
    return hive.isEmpty()
        ? opened(data, options)
        : opened(
            hive.get(),
            hive.get().columns().stream().map(name -> Column.of(name).withRealNull()).toList(),
            !options.columns().isEmpty());
  }

  @Override
  public OpenedFile openPart(
      Storage storage, Path path, long length, Layout layout, ReadOptions options)
      throws IOException {
    DataFile data = SequenceTable.open(storage, path, length);
    return data instanceof SequenceDataFile file && !layout.dialect().isPlain()
        ? opened(
            new HiveTable(file, layout.dialect(), layout.names(), ReadOptions.DEFAULT),
            layout.columns(),
            layout.named())
        : opened(data, options);
  }

  private OpenedFile opened(DataFile data, ReadOptions options) {
    SequenceDataFile file = SequenceTable.under(data).orElseThrow();
    if (data instanceof SequenceTable table) {
      return opened(
          table,
          table.described(),
          !"false".equals(file.header().metadata().get(SequenceTable.NAMED)));
    }
    SequenceDataFile shown =
        Objects.equals(options.bytesAsText(), true) ? file.withBytesAsText() : file;
    return opened(
        shown,
        List.of(Column.of("key", shown.keyType()), Column.of("value", shown.valueType())),
        false);
  }

  private OpenedFile opened(DataFile data, List<Column> columns, boolean named) {
    SequenceHeader header = SequenceTable.under(data).orElseThrow().header();
    return new OpenedFile(
        data,
        header.codec(),
        new Schema(
            Storage.display(data.path()),
            this,
            columns,
            named,
            data instanceof HiveTable hive ? hive.form() : header));
  }

  @Override
  public Set<String> readOptions(Schema opened) {
    return opened.details() instanceof HiveTable.StoredAs
        ? Set.of(
            "--dialect",
            "--delimiter",
            "--quote",
            "--escape",
            "--columns",
            "--no-header",
            "--ragged")
        : partOptions(opened);
  }

  @Override
  public Set<String> partOptions(Schema opened) {
    return opened.hasWritables() ? Set.of("--bytes") : Set.of();
  }

  @Override
  public Set<String> writeOptions() {
    return this == SEQ
        ? Set.of(
            "--codec",
            "--compression",
            "--key-class",
            "--value",
            "--output-dialect",
            "--output-delimiter",
            "--output-null")
        : Set.of("--codec", "--compression", "--key-class", "--value");
  }

  @Override
  public OutputPlan plan(WriteOptions options, Schema source, Projection projection) {
    HiveTable.StoredAs hive = source.details() instanceof HiveTable.StoredAs form ? form : null;
    Schema records =
        hive == null
            ? source
            : new Schema(
                source.name(), source.format(), source.columns(), source.header(), hive.header());
    SequencePlan plan = new SequencePlan(options, this, records, projection);
    if (options.dialect() != null) {
      return new HivePlan(plan, Dialect.of(options, '\1'));
    }
    if (options.delimiter() != null || options.nullWord() != null) {
      throw new UsageException(
          mark(
              "--output-delimiter and --output-null are for --format csv and tsv, or for seq with --output-dialect"));
    }
    boolean keyless = this == SEQ && options.keyClass() == null && options.value() == null;
    return hive != null && keyless && !hive.dialect().hasQuotes()
        ? new HivePlan(plan, hive.dialect())
        : plan;
  }

  /** A table has a header, or numbers for names. Keys and values print as Hadoop prints them. */
  @Override
  public Format printedAs(Schema shown) {
    return shown.header() || shown.names().stream().allMatch(name -> name.matches("[0-9]+"))
        ? TextFormat.CSV
        : TextFormat.KV;
  }

  /** As {@code hadoop fs -text} shows records: a tab or line break in one is printed as it is. */
  @Override
  public Optional<RowEncoder.Factory> printers(Schema shown, int[] columns) {
    if (printedAs(shown) != TextFormat.KV) {
      return Optional.empty();
    }
    return Optional.of(
        () -> {
          ByteSink line = new ByteSink();
          return row -> {
            line.clear();
            for (int i = 0; i < columns.length; i++) {
              if (i > 0) {
                line.write('\t');
              }
              line.write(row.text(columns[i]));
            }
            return line.slice();
          };
        });
  }
}
