package dev.joist.format.manifest;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import dev.joist.BadDataException;
import dev.joist.UsageException;
import dev.joist.core.bytes.ByteSink;
import dev.joist.core.row.ColumnTypes;
import dev.joist.format.Format;
import dev.joist.format.Layout;
import dev.joist.schema.Column;
import dev.joist.storage.Storage;
import java.io.CharConversionException;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * What a table of partition folders holds. It lists no files, so that folders may come and go.
 *
 * @param job names the run that last wrote to the table
 * @param columns those that the folders stand for, from the outside in
 * @param layout that of the files; null in a table that another program began
 * @param added the files' last columns, oldest first, which earlier files lack
 */
public record FolderManifest(
    String job, List<Column> columns, @Nullable Layout layout, List<Column> added)
    implements Serializable {
  public static final String FILE = "_folders.json";

  private static final int VERSION = 1;

  /** Readers of the first version would not know of added columns, or of a program's spelling. */
  private static final int GROWN_VERSION = 3;

  private static final int MAX_BYTES = 64 << 20;

  public FolderManifest {
    columns = List.copyOf(columns);
    added = List.copyOf(added);
  }

  /** For a table whose files all have the same columns. */
  public FolderManifest(String job, List<Column> columns, @Nullable Layout layout) {
    this(job, columns, layout, List.of());
  }

  /** The manifest of a table's top folder, if it has one. */
  public static Optional<FolderManifest> read(Storage storage, Path folder) throws IOException {
    Path file = new Path(folder, FILE);
    if (!storage.fileSystem(file).exists(file)) {
      return Optional.empty();
    }
    try (InputStream in = storage.open(file)) {
      return Optional.of(parse(JsonTree.parse(in.readNBytes(MAX_BYTES))));
    } catch (JsonProcessingException | CharConversionException e) {
      throw new BadDataException(Storage.display(file) + " is damaged: it is not valid JSON", e);
    } catch (IllegalArgumentException | UsageException e) {
      throw new BadDataException(Storage.display(file) + " cannot be read: " + e.getMessage(), e);
    }
  }

  private static FolderManifest parse(JsonNode root) {
    long version = root.path("version").asLong();
    if (version != VERSION && version != GROWN_VERSION) {
      throw new IllegalArgumentException("it is of version " + version + "; use a newer Joist");
    }
    return new FolderManifest(
        root.path("job").asText(),
        columns(root.path("columns")),
        root.has("files") ? ManifestJson.layout(root.path("files")) : null,
        columns(root.path("added")));
  }

  private static List<Column> columns(JsonNode list) {
    List<Column> columns = new ArrayList<>();
    for (JsonNode column : list) {
      String type = column.path("type").asText();
      columns.add(
          column.path("type").isNull()
              ? Column.of(column.path("name").asText())
              : Column.of(column.path("name").asText(), ColumnTypes.parse(type)));
    }
    return columns;
  }

  public byte[] toJson() throws IOException {
    ByteSink out = new ByteSink();
    try (JsonGenerator json = new JsonFactory().createGenerator(out).useDefaultPrettyPrinter()) {
      json.writeStartObject();
      boolean isSpelled = layout != null && ManifestJson.namesPrograms(layout);
      json.writeNumberField("version", added.isEmpty() && !isSpelled ? VERSION : GROWN_VERSION);
      json.writeStringField("job", job);
      write("columns", columns, json);
      if (!added.isEmpty()) {
        write("added", added, json);
      }
      if (layout != null) {
        json.writeObjectFieldStart("files");
        ManifestJson.write(layout, json);
        json.writeEndObject();
      }
      json.writeEndObject();
      json.writeRaw('\n');
    }
    return out.toArray();
  }

  private static void write(String field, List<Column> columns, JsonGenerator json)
      throws IOException {
    json.writeArrayFieldStart(field);
    for (Column column : columns) {
      json.writeStartObject();
      json.writeStringField("name", column.name());
      json.writeStringField("type", column.isTyped() ? column.type().toString() : null);
      json.writeEndObject();
    }
    json.writeEndArray();
  }

  /** The added columns as the files that have them are read. */
  public List<Column> addedAsRead() {
    return textLayout()
        .map(Layout::columns)
        .map(all -> all.subList(Math.max(0, all.size() - added.size()), all.size()))
        .orElse(added);
  }

  /** The layout, if the files are text that does not say by itself how it is to be read. */
  public Optional<Layout> textLayout() {
    return Optional.ofNullable(layout)
        .filter(
            files ->
                files.format().has(Format.Trait.TEXT) && !files.format().has(Format.Trait.TYPED));
  }
}
