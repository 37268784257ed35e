package dev.joist.format.avro;

import dev.joist.Limits;
import dev.joist.core.bytes.Slice;
import dev.joist.core.row.ColumnType;
import dev.joist.core.row.ColumnType.Plain;
import dev.joist.core.row.ColumnTypes;
import dev.joist.core.row.ExactNumber;
import dev.joist.format.FieldId;
import dev.joist.format.Unions;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import org.apache.avro.LogicalType;
import org.apache.avro.LogicalTypes;
import org.apache.avro.NameValidator;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/** The column type that holds the values of an Avro type. */
final class AvroTypes {
  /** Avro's logical types for dates and times. */
  static final Map<String, ColumnType> TEMPORAL =
      Map.of(
          "date", Plain.DATE,
          "time-millis", new ColumnType.Time(3),
          "time-micros", new ColumnType.Time(6),
          "timestamp-millis", new ColumnType.Timestamp(3, true),
          "timestamp-micros", new ColumnType.Timestamp(6, true),
          "timestamp-nanos", new ColumnType.Timestamp(9, true),
          "local-timestamp-millis", new ColumnType.Timestamp(3, false),
          "local-timestamp-micros", new ColumnType.Timestamp(6, false),
          "local-timestamp-nanos", new ColumnType.Timestamp(9, false));

  /** Iceberg's mark on an array of key and value, by which a map can have keys of any type. */
  static final String MAP = "map";

  private AvroTypes() {}

  /** Parses as Avro's own file reader does, which lets odd names and defaults pass. */
  static Schema parse(String json) {
    return new Schema.Parser(NameValidator.NO_VALIDATION).setValidateDefaults(false).parse(json);
  }

  /** Refuses a schema that has no end, or that is too large once its named types are spelt out. */
  static void check(Schema schema) throws IOException {
    count(schema, new ArrayDeque<>(), 0);
  }

  private static int count(Schema schema, Deque<Schema> around, int before) throws IOException {
    if (schema.getType() == Schema.Type.RECORD
        && around.stream()
            .anyMatch(
                outer ->
                    outer.getFullName().equals(schema.getFullName())
                        && outer.getType() == Schema.Type.RECORD)) {
      throw new IOException(
          "its record %s holds itself, and a column's type cannot"
              .formatted(Slice.of(schema.getName()).quoted()));
    }
    if (around.size() > ColumnTypes.MAX_DEPTH + 1 || before > 2 * Limits.COLUMNS) {
      throw new IOException(
          "its schema is past the limit of %,d types, nested %d deep"
              .formatted(2 * Limits.COLUMNS, ColumnTypes.MAX_DEPTH));
    }
    if (schema.getLogicalType() instanceof LogicalTypes.Decimal decimal
        && decimal.getPrecision() > ExactNumber.MAX_DIGITS) {
      throw new IOException(
          "it has a decimal past the limit of %,d digits".formatted(ExactNumber.MAX_DIGITS));
    }
    if (schema.isUnion() && branches(schema).size() == 1) {
      return count(branches(schema).get(0), around, before);
    }
    around.push(schema);
    int total = before + 1;
    for (Schema inner : inner(schema)) {
      total = count(inner, around, total);
    }
    around.pop();
    return total;
  }

  /** The types of the packed fields that a value is made of. Those of a list or a map repeat. */
  static List<Schema> inner(Schema schema) {
    return switch (schema.getType()) {
      case RECORD -> schema.getFields().stream().map(Schema.Field::schema).toList();
      case ARRAY ->
          isEntries(schema) ? inner(schema.getElementType()) : List.of(schema.getElementType());
      case MAP -> List.of(Schema.create(Schema.Type.STRING), schema.getValueType());
      case UNION -> branches(schema);
      default -> List.of();
    };
  }

  /** The types of a union, apart from null. */
  static List<Schema> branches(Schema union) {
    return union.getTypes().stream()
        .filter(branch -> branch.getType() != Schema.Type.NULL)
        .toList();
  }

  private static boolean isEntries(Schema array) {
    Schema element = array.getElementType();
    return MAP.equals(array.getProp(LogicalType.LOGICAL_TYPE_PROP))
        && element.getType() == Schema.Type.RECORD
        && element.getFields().size() == 2;
  }

  /** The ids that Iceberg has given to the {@link #inner} fields of a type. */
  static List<FieldId> ids(Schema schema) {
    return switch (schema.getType()) {
      case RECORD ->
          schema.getFields().stream()
              .map(field -> id(field.getObjectProp("field-id"), field.schema()))
              .toList();
      case ARRAY ->
          isEntries(schema)
              ? ids(schema.getElementType())
              : List.of(id(schema.getObjectProp("element-id"), schema.getElementType()));
      case MAP ->
          List.of(
              id(schema.getObjectProp("key-id"), Schema.create(Schema.Type.STRING)),
              id(schema.getObjectProp("value-id"), schema.getValueType()));
      case UNION -> branches(schema).size() == 1 ? ids(branches(schema).get(0)) : List.of();
      default -> List.of();
    };
  }

  private static FieldId id(@Nullable Object stated, Schema type) {
    return new FieldId(stated instanceof Integer id ? id : FieldId.NONE, ids(type));
  }

  static boolean isDecimal(Schema schema) {
    return schema.getLogicalType() instanceof LogicalTypes.Decimal;
  }

  static ColumnType of(Schema schema) {
    LogicalType logical = schema.getLogicalType();
    if (logical instanceof LogicalTypes.Decimal decimal) {
      return new ColumnType.Decimal(decimal.getPrecision(), decimal.getScale());
    }
    ColumnType temporal = logical == null ? null : TEMPORAL.get(logical.getName());
    if (temporal != null) {
      return temporal;
    }
    List<ColumnType> inner = inner(schema).stream().map(AvroTypes::of).toList();
    return switch (schema.getType()) {
      case NULL, STRING, ENUM -> Plain.STRING;
      case BYTES, FIXED -> Plain.BYTES;
      case BOOLEAN -> Plain.BOOLEAN;
      case INT -> ColumnType.INT;
      case LONG -> ColumnType.LONG;
      case FLOAT -> Plain.FLOAT;
      case DOUBLE -> Plain.DOUBLE;
      case RECORD ->
          new ColumnType.Struct(
              schema.getFields().stream().map(Schema.Field::name).toList(), inner);
      case ARRAY, MAP ->
          inner.size() == 1
              ? new ColumnType.ListOf(inner.get(0))
              : new ColumnType.MapOf(inner.get(0), inner.get(1));
      case UNION ->
          inner.size() > 1 ? Unions.of(inner) : inner.stream().findFirst().orElse(Plain.STRING);
    };
  }
}
