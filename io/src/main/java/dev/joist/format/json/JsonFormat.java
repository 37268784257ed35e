package dev.joist.format.json;

import static dev.joist.Wording.mark;
import static java.util.Objects.requireNonNullElse;

import dev.joist.UsageException;
import dev.joist.codec.Codec;
import dev.joist.core.bytes.Slice;
import dev.joist.core.row.ColumnType.Plain;
import dev.joist.format.DataFile;
import dev.joist.format.Dialect;
import dev.joist.format.Format;
import dev.joist.format.FormatRegistrar;
import dev.joist.format.Layout;
import dev.joist.format.OpenedFile;
import dev.joist.format.OutputPlan;
import dev.joist.format.Range;
import dev.joist.format.ReadRequest;
import dev.joist.format.RowFormat;
import dev.joist.format.RowReader;
import dev.joist.format.StatedType;
import dev.joist.format.StoredKey;
import dev.joist.format.text.TextContainer;
import dev.joist.format.text.TextFile;
import dev.joist.format.text.TextFormat;
import dev.joist.options.ReadOptions;
import dev.joist.options.WriteOptions;
import dev.joist.schema.Column;
import dev.joist.schema.Interner;
import dev.joist.schema.Projection;
import dev.joist.schema.Schema;
import dev.joist.storage.Storage;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.hadoop.fs.Path;

/** An object on each line. One array of objects is read too, but lines are what is written. */
public enum JsonFormat implements Format {
  JSONL;

  /** The sample is a file's first rows, so that it is the same however the file is stored. */
  private static final int SAMPLE_BYTES = 1 << 20;

  /** Printing has no second attempt, so it looks further, yet not so far that a glance is slow. */
  private static final int ONLY_SAMPLE_BYTES = 128 << 20;

  /** Announces this format. */
  public static final class Registrar implements FormatRegistrar {
    @Override
    public List<Format> formats() {
      return List.of(JSONL);
    }
  }

  @Override
  public String word() {
    return "jsonl";
  }

  @Override
  public boolean has(Trait trait) {
    return trait == Trait.TEXT || trait == Trait.TYPED || trait == Trait.SPARSE;
  }

  @Override
  public boolean holdsTimesAsStrings() {
    return true;
  }

  @Override
  public List<String> extensions() {
    return List.of(".jsonl", ".ndjson", ".json");
  }

  @Override
  public String partSuffix(Codec codec) {
    return ".jsonl" + codec.extension();
  }

  @Override
  public OpenedFile open(Storage storage, Path file, long length, ReadRequest request)
      throws IOException {
    String name = Storage.display(file);
    DataFile objects = objects(storage, file, length, request.options());

    ShapeFinder finder = new ShapeFinder(name);
    try (RowReader rows = objects.read(storage, new Range(0, length))) {
      finder.read(
          rows, request.purpose() == ReadRequest.Purpose.JOB ? SAMPLE_BYTES : ONLY_SAMPLE_BYTES);
      if (request.lessons().contains(JsonFile.Lesson.SURVEY_ALL_ROWS)
          || !suffices(finder.shape(), request.referenced(), typesFor(finder.shape(), request))) {
        finder.read(rows, Long.MAX_VALUE);
      }
    }
    JsonShape shape = Interner.intern(finder.shape());
    List<StatedType> stated = typesFor(shape, request);
    List<Field> fields = Interner.intern(Field.of(shape, stated));
    if (fields.isEmpty()) {
      finder.refuseRowsWithoutFields();
    }
    JsonFile.Guess guess = new JsonFile.Guess(shape, stated, request.purpose());
    return new OpenedFile(
        new JsonFile(objects, fields, guess),
        Codec.ofName(file.getName()),
        Field.schema(name, fields));
  }

  /**
   * Each file is read with the fields of all, so that a kind which only one shows holds for all.
   */
  @Override
  public List<OpenedFile> reconcile(List<OpenedFile> files) {
    ShapeFinder all = new ShapeFinder("the input");
    for (OpenedFile file : files) {
      if (file.data() instanceof JsonFile json && json.guess() != null) {
        all.add(json.guess().rows());
      }
    }
    Map<List<StatedType>, List<Field>> shared = new HashMap<>();
    return files.stream().map(file -> widened(file, all.shape(), shared)).toList();
  }

  private static OpenedFile widened(
      OpenedFile file, JsonShape rows, Map<List<StatedType>, List<Field>> shared) {
    if (!(file.data() instanceof JsonFile json) || json.guess() == null) {
      return file;
    }
    JsonFile.Guess guess = new JsonFile.Guess(rows, json.guess().stated(), json.guess().purpose());
    List<Field> fields = shared.computeIfAbsent(guess.stated(), stated -> Field.of(rows, stated));
    return new OpenedFile(
        new JsonFile(json.objects(), fields, guess),
        file.codec(),
        Field.schema(file.schema().name(), fields));
  }

  /** The stated types, less those that are shared with other tables and name no field here. */
  private static List<StatedType> typesFor(JsonShape rows, ReadRequest request) {
    List<StatedType> types = new ArrayList<>(StatedType.of(request.options()));
    Schema found = Field.schema("the input", Field.of(rows, List.of()));
    request.sharedTypes().stream()
        .filter(type -> found.find(type.column()).isEmpty())
        .forEach(types::remove);
    return List.copyOf(types);
  }

  /** Whether a plan can be made from a sample: it must have the fields that the call names. */
  private static boolean suffices(
      JsonShape sample, Set<String> referenced, List<StatedType> stated) {
    Set<String> known =
        stated.stream().map(each -> Schema.normal(each.column())).collect(Collectors.toSet());
    return !(sample.members().isEmpty() && stated.isEmpty())
        && referenced.stream()
            .allMatch(name -> known.contains(Schema.normal(name)) || sample.knows(name));
  }

  private static DataFile objects(Storage storage, Path file, long length, ReadOptions options)
      throws IOException {
    ArrayFile array = new ArrayFile(file, length, Codec.ofName(file.getName()));
    if (length == 0
        || options.skipLines() != null
        || !(array.isArray(storage) || array.hasSpreadObjects(storage))) {
      return TextFormat.LINES.open(storage, file, length, new ReadRequest(options)).data();
    }
    if (!requireNonNullElse(options.encoding(), "utf-8").matches("(?i)utf-?8")) {
      throw new UsageException(
          Storage.display(file)
              + mark(
                  " is one JSON array or has objects of several lines, so it is read as UTF-8; leave out --encoding"));
    }
    return array;
  }

  @Override
  public OpenedFile openPart(
      Storage storage, Path file, long length, Layout layout, ReadOptions options) {
    List<Field> fields =
        layout.columns().stream()
            .map(column -> Field.stated(column.name(), column.type()))
            .toList();
    DataFile lines =
        TextFile.ofPart(
            file, length, TextFormat.LINES, Dialect.CSV, layout.codec(), List.of("line"));
    return new OpenedFile(
        new JsonFile(lines, fields, null),
        layout.codec(),
        Field.schema(Storage.display(file), fields));
  }

  @Override
  public Set<String> readOptions(Schema opened) {
    return Set.of("--encoding", "--skip-lines");
  }

  @Override
  public Set<String> writeOptions() {
    return Set.of("--codec");
  }

  @Override
  public OutputPlan plan(WriteOptions options, Schema source, Projection projection) {
    Set<String> names = new HashSet<>();
    List<Column> columns = new ArrayList<>();
    for (Column column : projection.columns()) {
      if (!names.add(column.name())) {
        throw new UsageException(
            mark("a JSON object cannot have two fields %s; rename one with --select new=POSITION")
                .formatted(Slice.of(column.name()).quoted()));
      }
      columns.add(Column.of(column.name(), column.isTyped() ? column.type() : Plain.STRING));
    }
    Codec codec = requireNonNullElse(options.codec(), Codec.NONE);
    return (key, partitioning) ->
        new RowFormat(
            StoredKey.of(key, partitioning, projection.sources(), columns)
                .layout(JSONL, Dialect.CSV, codec, false, true, columns),
            new TextContainer(TextFormat.LINES, Dialect.CSV, List.of(), codec),
            () -> new JsonEncoder(projection));
  }
}
