package dev.joist.format.avro;

import static dev.joist.Wording.mark;

import dev.joist.UsageException;
import dev.joist.core.bytes.Slice;
import dev.joist.core.row.ColumnType;
import dev.joist.core.row.ColumnType.Plain;
import dev.joist.core.row.ColumnTypes;
import dev.joist.core.row.Moment;
import dev.joist.schema.Column;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.avro.JsonProperties;
import org.apache.avro.LogicalType;
import org.apache.avro.LogicalTypes;
import org.apache.avro.NameValidator;
import org.apache.avro.Schema;

/** Makes the schema of an output: the Avro type that each column had, or else the nearest one. */
final class OutputSchema {
  private static final Schema NULL = Schema.create(Schema.Type.NULL);

  /** The named types so far. Avro allows a name only one meaning in a file. */
  private final Map<String, Schema> named = new HashMap<>();

  private int invented;

  private OutputSchema() {}

  /** The schema of rows of these columns, as JSON. */
  static String of(dev.joist.schema.Schema source, List<Column> columns) {
    Schema root =
        source.details() instanceof Declarations.Root declared
            ? AvroTypes.parse(declared.json())
            : Schema.createRecord("Row", null, null, false, List.of());
    OutputSchema output = new OutputSchema();
    output.named.put(root.getFullName(), NULL);
    checkNames(
        columns.stream().map(Column::name).toList(),
        mark("rename the column with --select new=old"));
    return Declarations.record(
            root, root.getFullName(), columns.stream().map(output::field).toList())
        .toString();
  }

  private static void checkNames(List<String> names, String advice) {
    Set<String> seen = new HashSet<>();
    for (String name : names) {
      if (!NameValidator.STRICT_VALIDATOR.validate(name).isOK() || !seen.add(name)) {
        throw new UsageException(
            "Avro cannot hold the name %s: a record's names differ, start with no digit, and have only A-Z, a-z, 0-9 and _; %s"
                .formatted(Slice.of(name).quoted(), advice));
      }
    }
  }

  private Schema.Field field(Column column) {
    Column.Declared declared = column.declared();
    boolean required = declared != null && declared.required() && column.nulls().isEmpty();
    Schema.Field own = Declarations.fieldOf(column).orElse(null);
    if (own == null) {
      Schema type = nearest(column.type());
      return required ? new Schema.Field(column.name(), type) : optional(column.name(), type);
    }
    Schema type = distinct(own.schema());
    if (!required && !type.isNullable()) {
      List<Schema> branches = new ArrayList<>(type.isUnion() ? type.getTypes() : List.of(type));
      // Most readers take a default for a value of the first branch.
      branches.add(own.hasDefaultValue() ? branches.size() : 0, NULL);
      type = Schema.createUnion(branches);
    }
    return Declarations.copy(own, column.name(), type);
  }

  private static Schema.Field optional(String name, Schema type) {
    return new Schema.Field(name, Schema.createUnion(NULL, type), null, JsonProperties.NULL_VALUE);
  }

  /** The same type, but with a number after each name that already means something else. */
  private Schema distinct(Schema type) {
    return switch (type.getType()) {
      case ARRAY -> like(type, Schema.createArray(distinct(type.getElementType())));
      case MAP -> like(type, Schema.createMap(distinct(type.getValueType())));
      case UNION -> Schema.createUnion(type.getTypes().stream().map(this::distinct).toList());
      case ENUM ->
          define(
              type.getFullName(),
              name ->
                  like(
                      type,
                      Schema.createEnum(
                          name,
                          type.getDoc(),
                          null,
                          type.getEnumSymbols(),
                          type.getEnumDefault())));
      case FIXED ->
          define(
              type.getFullName(),
              name ->
                  like(type, Schema.createFixed(name, type.getDoc(), null, type.getFixedSize())));
      case RECORD -> {
        List<Schema> types = AvroTypes.inner(type).stream().map(this::distinct).toList();
        yield define(
            type.getFullName(),
            name ->
                Declarations.record(
                    type,
                    name,
                    type.getFields().stream()
                        .map(
                            field -> Declarations.copy(field, field.name(), types.get(field.pos())))
                        .toList()));
      }
      default -> type;
    };
  }

  private static Schema like(Schema original, Schema copy) {
    copy.addAllProps(original);
    if (copy.getType() == Schema.Type.ENUM || copy.getType() == Schema.Type.FIXED) {
      original.getAliases().forEach(copy::addAlias);
    }
    return copy;
  }

  private Schema define(String name, Function<String, Schema> definition) {
    for (int number = 1; ; number++) {
      Schema type = definition.apply(number == 1 ? name : name + "_" + number);
      if (named.computeIfAbsent(type.getFullName(), free -> type).equals(type)) {
        return type;
      }
    }
  }

  private Schema nearest(ColumnType type) {
    if (type instanceof ColumnType.ListOf list) {
      return Schema.createArray(Schema.createUnion(NULL, nearest(list.element())));
    }
    if (type instanceof ColumnType.MapOf map) {
      if (ColumnType.isText(map.key())) {
        return Schema.createMap(Schema.createUnion(NULL, nearest(map.value())));
      }
      ColumnType entry =
          new ColumnType.Struct(List.of("key", "value"), List.of(map.key(), map.value()));
      return new LogicalType(AvroTypes.MAP).addToSchema(Schema.createArray(nearest(entry)));
    }
    if (type instanceof ColumnType.Struct struct) {
      checkNames(
          struct.names(), mark("keep the struct that has it as text with --types COLUMN:json"));
      List<Schema> types = struct.types().stream().map(this::nearest).toList();
      return define(
          "Struct" + ++invented,
          name ->
              Schema.createRecord(
                  name,
                  null,
                  null,
                  false,
                  IntStream.range(0, types.size())
                      .mapToObj(i -> optional(struct.names().get(i), types.get(i)))
                      .toList()));
    }
    if (Moment.isTemporal(type)) {
      return temporal(type);
    }
    return ColumnType.isFixedPoint(type) ? fixedPoint(type) : Schema.create(primitive(type));
  }

  private static Schema.Type primitive(ColumnType type) {
    return switch ((Plain) type) {
      case BOOLEAN -> Schema.Type.BOOLEAN;
      case BYTES -> Schema.Type.BYTES;
      case FLOAT -> Schema.Type.FLOAT;
      case DOUBLE -> Schema.Type.DOUBLE;
      default -> Schema.Type.STRING;
    };
  }

  private static Schema fixedPoint(ColumnType type) {
    if (type instanceof ColumnType.Int whole && (whole.signed() || whole.bits() < Long.SIZE)) {
      int bits = whole.signed() ? whole.bits() : whole.bits() + 1;
      return Schema.create(bits <= Integer.SIZE ? Schema.Type.INT : Schema.Type.LONG);
    }
    ColumnType.Decimal decimal = ColumnTypes.asDecimal(type);
    return LogicalTypes.decimal(decimal.precision(), decimal.scale())
        .addToSchema(Schema.create(Schema.Type.BYTES));
  }

  /** Avro has no time of day in nanoseconds. */
  private static Schema temporal(ColumnType type) {
    ColumnType held = type.equals(new ColumnType.Time(9)) ? new ColumnType.Time(6) : type;
    String name =
        AvroTypes.TEMPORAL.entrySet().stream()
            .filter(entry -> entry.getValue().equals(held))
            .findFirst()
            .orElseThrow()
            .getKey();
    boolean small = held == Plain.DATE || held.equals(new ColumnType.Time(3));
    return new LogicalType(name)
        .addToSchema(Schema.create(small ? Schema.Type.INT : Schema.Type.LONG));
  }
}
