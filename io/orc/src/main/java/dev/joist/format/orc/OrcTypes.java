package dev.joist.format.orc;

import static dev.joist.Wording.mark;
import static java.util.Objects.requireNonNullElse;

import dev.joist.UsageException;
import dev.joist.core.bytes.Slice;
import dev.joist.core.row.ColumnType;
import dev.joist.core.row.ColumnType.Plain;
import dev.joist.core.row.ColumnTypes;
import dev.joist.format.FieldId;
import dev.joist.format.Unions;
import dev.joist.schema.Column;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Base64;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.orc.OrcProto;
import org.apache.orc.OrcUtils;
import org.apache.orc.TypeDescription;
import org.apache.orc.TypeDescription.Category;

/** The column type of each ORC type, and the ORC type that is nearest to each column type. */
final class OrcTypes {
  private static final int MAX_PRECISION = 38;

  private OrcTypes() {}

  /** The columns of a file. If its rows are no structs, each is the one column {@code value}. */
  static List<Column> columns(TypeDescription file) {
    boolean isStruct = file.getCategory() == Category.STRUCT;
    List<TypeDescription> types = columnTypes(file);
    return IntStream.range(0, types.size())
        .mapToObj(
            i ->
                Column.of(isStruct ? file.getFieldNames().get(i) : "value", of(types.get(i)))
                    .declaredAs(
                        new Column.Declared(OrcFormat.ORC.word(), encode(types.get(i)), false)))
        .toList();
  }

  static List<TypeDescription> columnTypes(TypeDescription file) {
    return file.getCategory() == Category.STRUCT ? file.getChildren() : List.of(file);
  }

  static List<TypeDescription> children(TypeDescription type) {
    return requireNonNullElse(type.getChildren(), List.of());
  }

  /** The ids that Iceberg has given to one of a footer's types, and to those within it. */
  static FieldId ids(List<OrcProto.Type> types, int number) {
    OrcProto.Type type = types.get(number);
    int id =
        type.getAttributesList().stream()
            .filter(
                pair ->
                    pair.getKey().equals("iceberg.id") && pair.getValue().matches("[0-9]{1,10}"))
            .mapToInt(pair -> (int) Long.parseLong(pair.getValue()))
            .findFirst()
            .orElse(FieldId.NONE);
    return new FieldId(id, type.getSubtypesList().stream().map(each -> ids(types, each)).toList());
  }

  /** A type as a footer has it, in Base64. ORC's own text for a type leaves out its attributes. */
  static String encode(TypeDescription type) {
    return Base64.getEncoder()
        .encodeToString(
            OrcProto.Footer.newBuilder()
                .addAllTypes(OrcUtils.getOrcTypes(type.clone()))
                .build()
                .toByteArray());
  }

  static TypeDescription decode(String encoded) {
    try {
      return OrcUtils.convertTypeFromProtobuf(
          OrcProto.Footer.parseFrom(Base64.getDecoder().decode(encoded)).getTypesList(), 0);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static ColumnType of(TypeDescription type) {
    List<ColumnType> inner = children(type).stream().map(OrcTypes::of).toList();
    return switch (type.getCategory()) {
      case BOOLEAN -> Plain.BOOLEAN;
      case BYTE -> new ColumnType.Int(Byte.SIZE, true);
      case SHORT -> new ColumnType.Int(Short.SIZE, true);
      case INT -> ColumnType.INT;
      case LONG -> Timestamps.isSparkLocal(type) ? Timestamps.of(type) : ColumnType.LONG;
      case FLOAT -> Plain.FLOAT;
      case DOUBLE -> Plain.DOUBLE;
      case STRING, CHAR, VARCHAR -> Plain.STRING;
      case BINARY, Geometry, Geography -> Plain.BYTES;
      case DECIMAL -> new ColumnType.Decimal(type.getPrecision(), type.getScale());
      case DATE -> Plain.DATE;
      case TIMESTAMP, TIMESTAMP_INSTANT -> Timestamps.of(type);
      case LIST -> new ColumnType.ListOf(inner.get(0));
      case MAP -> new ColumnType.MapOf(inner.get(0), inner.get(1));
      case STRUCT -> new ColumnType.Struct(type.getFieldNames(), inner);
      case UNION -> Unions.of(inner);
    };
  }

  /** The schema of an output: the ORC type that each column had, or else the nearest one. */
  static TypeDescription schema(List<Column> columns) {
    return struct(
        columns.stream().map(Column::name).toList(),
        columns.stream().map(OrcTypes::written).toList());
  }

  private static TypeDescription written(Column column) {
    TypeDescription nearest = nearest(column.type());
    return Optional.ofNullable(column.declared())
        .filter(declared -> declared.format().equals(OrcFormat.ORC.word()))
        .map(declared -> decode(declared.type()))
        .filter(own -> of(own).equals(column.type()))
        .orElse(nearest);
  }

  /** ORC's Java reader, which Hive and Spark use, misreads the names that this refuses. */
  private static TypeDescription struct(List<String> names, List<TypeDescription> types) {
    TypeDescription struct = TypeDescription.createStruct();
    Set<String> seen = new HashSet<>();
    for (int i = 0; i < names.size(); i++) {
      String name = names.get(i);
      if (name.isEmpty() || name.contains("`") || !seen.add(name)) {
        throw new UsageException(
            mark("ORC cannot hold the name %s: a struct's names differ, are not empty and have no `; rename the column with --select new=old, or keep a struct as text with --types COLUMN:json")
                .formatted(Slice.of(name).quoted()));
      }
      struct.addField(name, types.get(i));
    }
    return struct;
  }

  /** What ORC has no type for, such as a time of day, is a string. */
  private static TypeDescription nearest(ColumnType type) {
    if (type instanceof ColumnType.ListOf list) {
      return TypeDescription.createList(nearest(list.element()));
    }
    if (type instanceof ColumnType.MapOf map) {
      return TypeDescription.createMap(nearest(map.key()), nearest(map.value()));
    }
    if (type instanceof ColumnType.Struct struct) {
      return struct(struct.names(), struct.types().stream().map(OrcTypes::nearest).toList());
    }
    if (type instanceof ColumnType.Timestamp time) {
      return Timestamps.nearest(time);
    }
    if (ColumnType.isFixedPoint(type)) {
      return fixedPoint(type);
    }
    return new TypeDescription(
        switch (type instanceof Plain plain ? plain : Plain.STRING) {
          case BOOLEAN -> Category.BOOLEAN;
          case BYTES -> Category.BINARY;
          case FLOAT -> Category.FLOAT;
          case DOUBLE -> Category.DOUBLE;
          case DATE -> Category.DATE;
          default -> Category.STRING;
        });
  }

  private static TypeDescription fixedPoint(ColumnType type) {
    if (type instanceof ColumnType.Int whole && (whole.signed() || whole.bits() < Long.SIZE)) {
      return switch (whole.signed() ? whole.bits() : 2 * whole.bits()) {
        case Byte.SIZE -> TypeDescription.createByte();
        case Short.SIZE -> TypeDescription.createShort();
        case Integer.SIZE -> TypeDescription.createInt();
        default -> TypeDescription.createLong();
      };
    }
    ColumnType.Decimal decimal = ColumnTypes.asDecimal(type);
    return decimal.precision() > MAX_PRECISION
        ? TypeDescription.createString()
        : TypeDescription.createDecimal()
            .withScale(decimal.scale())
            .withPrecision(decimal.precision());
  }
}
