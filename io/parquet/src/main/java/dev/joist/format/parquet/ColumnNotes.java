package dev.joist.format.parquet;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.joist.format.parquet.FlatBuffer.View;
import dev.joist.schema.Column;
import dev.joist.schema.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The entries of a footer that describe its columns: Arrow's schema, which knows durations and time
 * zones, and GeoParquet's. They are taken apart into <i>notes</i> on each column, which travel in
 * its {@linkplain ParquetDeclarations declaration}, and are put together again for an output.
 */
final class ColumnNotes {
  static final String ARROW = "ARROW:schema";

  /** A note on what the values stand for, in words. Files read together must agree in it. */
  static final String MEANING = "meaning";

  private static final String GEO = "geo";
  private static final String GEO_VERSION = "version";
  private static final String GEO_PRIMARY = "primary_column";
  private static final String GEO_COVERING = "covering";
  private static final ObjectMapper JSON = new ObjectMapper();

  /** Arrow's schema as a file has it, with its metadata. It holds while no column changes. */
  record Whole(String arrow, List<Column> columns) implements Schema.Details {}

  private final FileSchema schema;
  private final List<Map<String, String>> notes = new ArrayList<>();
  private @Nullable String whole;

  /** An entry that cannot be parsed describes nothing. */
  ColumnNotes(Map<String, String> entries, FileSchema schema) {
    this.schema = schema;
    schema.nodes().forEach(node -> notes.add(new TreeMap<>()));
    Optional.ofNullable(entries.get(ARROW)).ifPresent(this::readArrow);
    Optional.ofNullable(entries.get(GEO)).ifPresent(this::readGeo);
  }

  Map<String, String> of(int column) {
    return notes.get(column);
  }

  @Nullable Whole whole(List<Column> columns) {
    return whole == null ? null : new Whole(whole, columns);
  }

  private void readArrow(String entry) {
    try {
      List<View> said = ArrowField.parse(entry);
      boolean lasts = said.size() == notes.size();
      for (int i = 0; said.size() == notes.size() && i < said.size(); i++) {
        ArrowField implied = ArrowField.of("", schema.nodes().get(i));
        ArrowField field = implied.refinedBy(said.get(i));
        lasts &= !implied.isRankedIn(said.get(i));
        if (!field.equals(implied)) {
          notes.get(i).put(ARROW, ArrowField.schema(List.of(field)));
        }
        if (field.durations().findAny().isPresent()) {
          notes.get(i).put(MEANING, field.durations().collect(Collectors.joining(" and ")));
        }
      }
      whole = lasts ? entry : null;
    } catch (IllegalArgumentException | IndexOutOfBoundsException malformed) {
      notes.forEach(Map::clear);
    }
  }

  /** What it says of the rows, their bounds and kinds of shape, may be false of an output's. */
  private void readGeo(String entry) {
    // Arrow's schema has a copy of this entry.
    whole = null;
    JsonNode root = json(entry);
    List<String> names = schema.names();
    for (int i = 0; i < names.size(); i++) {
      if (root.path("columns").path(names.get(i)) instanceof ObjectNode described) {
        described.remove("bbox");
        described.putArray("geometry_types");
        notes.get(i).put(GEO, described.toString());
        notes.get(i).put(GEO_VERSION, root.path(GEO_VERSION).asText());
        notes.get(i).put(MEANING, "geometry in " + system(described.path("crs")));
        if (root.path(GEO_PRIMARY).asText().equals(names.get(i))) {
          notes.get(i).put(GEO_PRIMARY, "");
        }
      }
    }
  }

  /** GeoParquet puts longitude first in any system, so its default is EPSG:4326 by another name. */
  private static String system(JsonNode crs) {
    String id = crs.at("/id/authority").asText() + ":" + crs.at("/id/code").asText();
    if (crs.isMissingNode() || id.equals("EPSG:4326")) {
      return "OGC:CRS84";
    }
    return crs.has("id") ? id : crs.isNull() ? "an unknown system" : crs.toString();
  }

  private static JsonNode json(String text) {
    try {
      return JSON.readTree(text);
    } catch (JsonProcessingException malformed) {
      return MissingNode.getInstance();
    }
  }

  /** The entries for a file of these columns, which have this schema in it. */
  static Map<String, String> entries(Schema source, List<Column> columns, FileSchema schema) {
    List<Map<String, String>> notes =
        IntStream.range(0, columns.size())
            .mapToObj(
                i ->
                    schema.nodes().get(i).type().equals(columns.get(i).type())
                        ? ParquetDeclarations.notes(columns.get(i))
                        : Map.<String, String>of())
            .toList();
    Map<String, String> entries = new TreeMap<>();
    if (source.details() instanceof Whole whole && whole.columns().equals(columns)) {
      entries.put(ARROW, whole.arrow());
    } else if (notes.stream().anyMatch(own -> own.containsKey(ARROW))) {
      entries.put(ARROW, arrow(schema, notes));
    }
    if (notes.stream().anyMatch(own -> own.containsKey(GEO))) {
      entries.put(GEO, geo(schema.names(), notes));
    }
    return entries;
  }

  private static String arrow(FileSchema schema, List<Map<String, String>> notes) {
    List<String> names = schema.names();
    List<ArrowField> fields = new ArrayList<>();
    for (int i = 0; i < names.size(); i++) {
      ArrowField implied = ArrowField.of(names.get(i), schema.nodes().get(i));
      String note = notes.get(i).get(ARROW);
      fields.add(note == null ? implied : implied.refinedBy(ArrowField.parse(note).get(0)));
    }
    return ArrowField.schema(fields);
  }

  private static String geo(List<String> names, List<Map<String, String>> notes) {
    ObjectNode root = JSON.createObjectNode();
    ObjectNode shapes = root.putObject("columns");
    for (int i = 0; i < names.size(); i++) {
      Map<String, String> own = notes.get(i);
      if (json(own.getOrDefault(GEO, "")) instanceof ObjectNode described) {
        if (shapes.isEmpty() || own.containsKey(GEO_PRIMARY)) {
          root.put(GEO_VERSION, own.get(GEO_VERSION)).put(GEO_PRIMARY, names.get(i));
        }
        if (!names.contains(described.path(GEO_COVERING).at("/bbox/xmin/0").asText())) {
          described.remove(GEO_COVERING);
        }
        shapes.set(names.get(i), described);
      }
    }
    return root.toString();
  }
}
