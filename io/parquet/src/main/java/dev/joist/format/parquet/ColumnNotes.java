package dev.joist.format.parquet;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.joist.schema.Column;
import dev.joist.schema.Schema;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The entries of a footer that describe its columns: Arrow's schema, which knows durations and time
 * zones, and GeoParquet's. An output keeps what they say of the columns that it has unchanged.
 *
 * @param columns those of the file that they came from
 */
record ColumnNotes(Map<String, String> entries, List<Column> columns) implements Schema.Details {
  static final String ARROW = "ARROW:schema";
  private static final String GEO = "geo";

  // The numbers of fields in Arrow's Message.fbs and Schema.fbs.
  private static final int MESSAGE_HEADER = 2;
  private static final int SCHEMA_FIELDS = 1;
  private static final int SCHEMA_METADATA = 2;

  static @Nullable ColumnNotes of(Provenance file, List<Column> columns) {
    Map<String, String> entries = new TreeMap<>(file.said());
    entries.keySet().retainAll(Set.of(ARROW, GEO));
    return entries.isEmpty() ? null : new ColumnNotes(entries, columns);
  }

  /** The entries for a file of these columns. One that cannot be parsed describes nothing. */
  Map<String, String> keptFor(List<Column> output) {
    Map<Column, Integer> places = new HashMap<>();
    for (int i = 0; i < columns.size(); i++) {
      places.putIfAbsent(columns.get(i).optional(), i);
    }
    List<Integer> kept =
        output.stream().map(column -> places.getOrDefault(column.optional(), -1)).toList();
    Map<String, String> notes = new TreeMap<>(entries);
    notes.computeIfPresent(ARROW, (key, schema) -> arrow(schema, kept));
    notes.computeIfPresent(GEO, (key, json) -> geo(json, kept));
    return notes;
  }

  /**
   * Arrow pairs fields with columns by position, so its list of them is rewritten in place. The
   * schema is a FlatBuffer, after a length that may follow the marker -1.
   */
  private @Nullable String arrow(String schema, List<Integer> kept) {
    if (kept.contains(-1) || kept.size() > columns.size()) {
      return null;
    }
    try {
      ByteBuffer bytes =
          ByteBuffer.wrap(Base64.getDecoder().decode(schema)).order(ByteOrder.LITTLE_ENDIAN);
      int message = follow(bytes, bytes.getInt(0) == -1 ? 2 * Integer.BYTES : Integer.BYTES);
      int table = field(bytes, message, MESSAGE_HEADER);
      int fields = field(bytes, table, SCHEMA_FIELDS);
      if (bytes.getInt(fields) != columns.size()) {
        return null;
      }
      int[] targets =
          kept.stream().mapToInt(i -> follow(bytes, fields + Integer.BYTES * (i + 1))).toArray();
      bytes.putInt(fields, targets.length);
      for (int i = 0; i < targets.length; i++) {
        int slot = fields + Integer.BYTES * (i + 1);
        bytes.putInt(slot, targets[i] - slot);
      }
      int metadata = field(bytes, table, SCHEMA_METADATA);
      if (metadata >= 0 && entries.containsKey(GEO)) {
        // It has a copy of that entry, with the bounds of the old rows.
        bytes.putInt(metadata, 0);
      }
      return Base64.getEncoder().encodeToString(bytes.array());
    } catch (IllegalArgumentException | IndexOutOfBoundsException malformed) {
      return null;
    }
  }

  private static int follow(ByteBuffer bytes, int offset) {
    return offset + bytes.getInt(offset);
  }

  /** Where a field of a table leads; -1 if the table lacks it. */
  private static int field(ByteBuffer bytes, int table, int number) {
    int vtable = table - bytes.getInt(table);
    int slot = Short.BYTES * (2 + number);
    int offset = slot < bytes.getChar(vtable) ? bytes.getChar(vtable + slot) : 0;
    return offset == 0 ? -1 : follow(bytes, table + offset);
  }

  /** What it says of the rows, their bounds and kinds of shape, may be false of the output's. */
  private @Nullable String geo(String json, List<Integer> kept) {
    List<String> names = kept.stream().filter(i -> i >= 0).map(i -> columns.get(i).name()).toList();
    try {
      if (!(new ObjectMapper().readTree(json) instanceof ObjectNode root)
          || !(root.get("columns") instanceof ObjectNode shapes)
          || shapes.retain(names).isEmpty()) {
        return null;
      }
      for (JsonNode shape : shapes) {
        if (shape instanceof ObjectNode described) {
          described.remove("bbox");
          described.putArray("geometry_types");
          if (!names.contains(described.at("/covering/bbox/xmin/0").asText())) {
            described.remove("covering");
          }
        }
      }
      if (!shapes.has(root.path("primary_column").asText())) {
        root.put("primary_column", shapes.fieldNames().next());
      }
      return root.toString();
    } catch (JsonProcessingException malformed) {
      return null;
    }
  }
}
