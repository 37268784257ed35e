package dev.joist.format.json;

import dev.joist.core.row.ColumnType;
import dev.joist.format.StatedType;
import dev.joist.schema.Column;
import dev.joist.schema.Schema;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;

/**
 * A column of a JSON file.
 *
 * @param shape what its values are expected to be; any other value proves a guess wrong
 */
record Field(String name, ColumnType type, JsonShape shape) implements Serializable {
  /** A field whose type is known, so that a value which does not fit it is a bad row. */
  static Field stated(String name, ColumnType type) {
    return new Field(name, type, JsonShape.any());
  }

  /** The fields that rows of a shape have, and then those that are only stated. */
  static List<Field> of(JsonShape rows, List<StatedType> types) {
    List<Field> fields = new ArrayList<>();
    rows.members().forEach((name, shape) -> fields.add(new Field(name, shape.type(), shape)));
    Schema found = schema("the input", fields);
    Map<String, Field> unseen = new LinkedHashMap<>();
    for (StatedType stated : types) {
      String name = stated.column();
      OptionalInt place = found.find(name);
      if (place.isPresent()) {
        fields.set(place.getAsInt(), stated(fields.get(place.getAsInt()).name(), stated.type()));
      } else if (!rows.knows(name)) {
        unseen.put(name, stated(name, stated.type()));
      }
    }
    fields.addAll(unseen.values());
    return fields;
  }

  private Column column() {
    return shape.kind() == JsonShape.Kind.NULL ? Column.ofNulls(name) : Column.of(name, type);
  }

  static Schema schema(String name, List<Field> fields) {
    List<Column> columns = fields.stream().map(Field::column).toList();
    return new Schema(name, JsonFormat.JSONL, columns, true, null);
  }
}
