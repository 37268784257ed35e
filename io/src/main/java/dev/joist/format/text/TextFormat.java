package dev.joist.format.text;

import static dev.joist.Wording.mark;

import dev.joist.UsageException;
import dev.joist.codec.Codec;
import dev.joist.format.Format;
import dev.joist.format.FormatRegistrar;
import dev.joist.format.Formats;
import dev.joist.format.Layout;
import dev.joist.format.OpenedFile;
import dev.joist.format.OutputPlan;
import dev.joist.format.ReadRequest;
import dev.joist.options.ReadOptions;
import dev.joist.options.WriteOptions;
import dev.joist.schema.Column;
import dev.joist.schema.Projection;
import dev.joist.schema.Schema;
import dev.joist.storage.Storage;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import org.apache.beam.sdk.values.KV;
import org.apache.hadoop.fs.Path;

/** The ways in which rows are written as text. */
public enum TextFormat implements Format {
  /** RFC 4180, with commas unless the file shows otherwise. */
  CSV,
  /** As CSV, with tabs. */
  TSV,
  /** One column, {@code line}. */
  LINES,
  /** MapReduce's text output: {@code key} up to the first tab, then {@code value}. */
  KV,
  /** Columns at the places that a layout gives, then {@code line}. It is written as CSV. */
  FIXED,
  /** Records of 100 bytes: a {@code key} of 10 and a {@code value} of 90. */
  TERA;

  private static final byte[] GZIP_MAGIC = {0x1f, (byte) 0x8b, 8};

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

  boolean isDelimited() {
    return this == CSV || this == TSV;
  }

  @Override
  public boolean has(Trait trait) {
    return trait == Trait.TEXT || (trait == Trait.DELIMITED && isDelimited());
  }

  @Override
  public List<String> extensions() {
    return switch (this) {
      case CSV -> List.of(".csv");
      case TSV -> List.of(".tsv", ".tab");
      case LINES -> List.of(".txt", ".log");
      default -> List.of();
    };
  }

  @Override
  public List<String> outputExtensions() {
    return extensions().stream().limit(1).toList();
  }

  @Override
  public String partSuffix(Codec codec) {
    return codec.extension();
  }

  @Override
  public int manifestVersion() {
    return 1;
  }

  @Override
  public Optional<String> defaultKey(Schema schema) {
    return isDelimited() || this == FIXED ? Optional.empty() : schema.names().stream().findFirst();
  }

  @Override
  public boolean ordersAsText(int column) {
    return this == TERA;
  }

  @Override
  public boolean endsWithWholeLine() {
    return this == FIXED;
  }

  @Override
  public String columnHint() {
    return this == LINES ? mark(" (for a table, give --input-format csv or tsv)") : "";
  }

  @Override
  public OpenedFile open(Storage storage, Path file, long length, ReadRequest request)
      throws IOException {
    Codec codec = codecOf(storage, file);
    TextOptions options = new TextOptions(request);
    TextFile text = TextOpener.open(storage, file, length, this, codec, options);
    Schema schema = schema(text, options);
    Optional<String> doubt = HeaderRule.doubt(text, schema, options);
    if (doubt.isPresent()
        && options.showsRowsAsTheyAre()
        && HeaderRule.looksLikeData(text, options)) {
      options = options.withoutHeader();
      text = TextOpener.open(storage, file, length, this, codec, options);
      schema = schema(text, options);
    }
    return new OpenedFile(text, codec, schema, text.notes(), doubt);
  }

  /** If one file has values in a last column with no name, the others have that column too. */
  @Override
  public List<OpenedFile> reconcile(List<OpenedFile> files) {
    boolean used =
        files.stream()
            .map(file -> file.schema().columns())
            .anyMatch(
                columns -> !columns.isEmpty() && columns.get(columns.size() - 1).name().isEmpty());
    return used ? files.stream().map(TextFormat::withUnnamedColumns).toList() : files;
  }

  private static OpenedFile withUnnamedColumns(OpenedFile file) {
    if (!(file.data() instanceof TextFile text) || text.head().unnamed() == 0) {
      return file;
    }
    List<Column> columns = new ArrayList<>(file.schema().columns());
    columns.addAll(Collections.nCopies(text.head().unnamed(), Column.of("")));
    return new OpenedFile(
        text.withUnnamedColumns(),
        file.codec(),
        file.schema().withColumns(columns),
        file.notes(),
        file.doubt());
  }

  /** A name that tells nothing, such as a pipe's, may hide gzip. No text starts as that does. */
  private Codec codecOf(Storage storage, Path file) throws IOException {
    Codec named = Codec.ofName(file.getName());
    if (named != Codec.NONE || this == TERA || Formats.ofInputName(file.getName()).isPresent()) {
      return named;
    }
    try (InputStream in = storage.open(file)) {
      return Arrays.equals(in.readNBytes(GZIP_MAGIC.length), GZIP_MAGIC) ? Codec.GZIP : Codec.NONE;
    }
  }

  private Schema schema(TextFile text, TextOptions options) {
    boolean named =
        this == FIXED
            || (isDelimited()
                && (options.header() != TextOptions.Header.ABSENT || !options.columns().isEmpty()));
    boolean hasNull = text.head().dialect().nullWord() != null;
    return new Schema(
        Storage.display(text.path()),
        this,
        text.columns().stream()
            .map(Column::of)
            .map(column -> hasNull ? column.withRealNull() : column)
            .toList(),
        named,
        null);
  }

  @Override
  public Set<String> readOptions(Schema opened) {
    String ofLines = "--no-header --columns --skip-lines --skip-footer --encoding --keep-empty";
    String options =
        switch (this) {
          case CSV, TSV ->
              ofLines + " --header --dialect --delimiter --quote --escape --ragged --suspect-rows";
          case KV -> ofLines + " --delimiter";
          case FIXED -> ofLines + " --layout";
          case LINES -> ofLines;
          case TERA -> "--no-header --columns";
        };
    return Set.of(options.split(" "));
  }

  @Override
  public OpenedFile openPart(
      Storage storage, Path file, long length, Layout layout, ReadOptions options) {
    return new OpenedFile(
        TextFile.ofPart(file, length, this, layout.dialect(), layout.codec(), layout.names()),
        layout.codec(),
        layout.schema(Storage.display(file)));
  }

  @Override
  public boolean agrees(Layout layout, Schema opened, InputStream header) throws IOException {
    try (InputStream text = layout.codec().decompress(header)) {
      return Arrays.equals(
          text.readAllBytes(),
          new TextContainer(
                  this, layout.dialect(), layout.header() ? layout.names() : List.of(), Codec.NONE)
              .header());
    }
  }

  @Override
  public Set<String> writeOptions() {
    return isDelimited()
        ? Set.of(
            "--codec",
            "--no-output-header",
            "--output-delimiter",
            "--output-dialect",
            "--output-null")
        : Set.of("--codec", "--no-output-header");
  }

  @Override
  public OutputPlan plan(WriteOptions options, Schema source, Projection projection) {
    if (this == FIXED) {
      throw new UsageException("files cannot be written as fixed; use csv");
    }
    return new TextPlan(this, options, source, projection);
  }

  @Override
  public Format writtenAs(Schema source, Projection projection) {
    return switch (this) {
      case FIXED -> CSV;
      case TERA ->
          projection.keepsAll(source) && source.names().equals(List.of("key", "value")) ? TERA : KV;
      case LINES -> projection.columns().size() == 1 ? LINES : KV;
      default -> this;
    };
  }
}
