package dev.joist.plan.operator.rows;

import static java.util.Objects.requireNonNull;

import dev.joist.core.row.ColumnType;
import dev.joist.core.row.ColumnType.Plain;
import dev.joist.schema.Column;
import java.util.List;
import java.util.Optional;
import org.apache.beam.sdk.schemas.Schema;
import org.apache.beam.sdk.schemas.Schema.FieldType;
import org.apache.beam.sdk.schemas.logicaltypes.Date;
import org.apache.beam.sdk.schemas.logicaltypes.DateTime;
import org.apache.beam.sdk.schemas.logicaltypes.EnumerationType;
import org.apache.beam.sdk.schemas.logicaltypes.MicrosInstant;
import org.apache.beam.sdk.schemas.logicaltypes.NanosInstant;
import org.apache.beam.sdk.schemas.logicaltypes.SqlTypes;
import org.apache.beam.sdk.schemas.logicaltypes.Time;
import org.apache.beam.sdk.schemas.logicaltypes.Timestamp;

/** Beam's field types as column types, and back. Whatever comes back is nullable. */
final class BeamTypes {
  private static final int MILLIS = 3;
  private static final int MICROS = 6;
  private static final int NANOS = 9;

  private BeamTypes() {}

  static List<Column> columns(Schema schema) {
    return schema.getFields().stream()
        .map(field -> Column.of(field.getName(), typeOf(field.getType())))
        .toList();
  }

  static ColumnType typeOf(FieldType type) {
    return switch (type.getTypeName()) {
      case BYTE -> new ColumnType.Int(Byte.SIZE, true);
      case INT16 -> new ColumnType.Int(Short.SIZE, true);
      case INT32 -> ColumnType.INT;
      case INT64 -> ColumnType.LONG;
      case DECIMAL -> Plain.NUMBER;
      case FLOAT -> Plain.FLOAT;
      case DOUBLE -> Plain.DOUBLE;
      case STRING -> Plain.STRING;
      case BOOLEAN -> Plain.BOOLEAN;
      case BYTES -> Plain.BYTES;
      case DATETIME -> new ColumnType.Timestamp(MILLIS, true);
      case ARRAY, ITERABLE ->
          new ColumnType.ListOf(typeOf(requireNonNull(type.getCollectionElementType())));
      case MAP ->
          new ColumnType.MapOf(
              typeOf(requireNonNull(type.getMapKeyType())),
              typeOf(requireNonNull(type.getMapValueType())));
      case ROW -> {
        Schema members = requireNonNull(type.getRowSchema());
        yield new ColumnType.Struct(
            members.getFieldNames(),
            members.getFields().stream().map(field -> typeOf(field.getType())).toList());
      }
      case LOGICAL_TYPE -> {
        Schema.LogicalType<?, ?> logical = requireNonNull(type.getLogicalType());
        yield timeOf(logical)
            .orElseGet(
                () ->
                    logical instanceof EnumerationType
                        ? Plain.STRING
                        : typeOf(logical.getBaseType()));
      }
    };
  }

  /** The logical types whose values are those of {@code java.time}. */
  static Optional<ColumnType> timeOf(Schema.LogicalType<?, ?> type) {
    if (type instanceof Date) {
      return Optional.of(Plain.DATE);
    }
    if (type instanceof Time) {
      return Optional.of(new ColumnType.Time(NANOS));
    }
    if (type instanceof DateTime) {
      return Optional.of(new ColumnType.Timestamp(NANOS, false));
    }
    if (type instanceof MicrosInstant) {
      return Optional.of(new ColumnType.Timestamp(MICROS, true));
    }
    return type instanceof NanosInstant || type instanceof Timestamp
        ? Optional.of(new ColumnType.Timestamp(NANOS, true))
        : Optional.empty();
  }

  static Schema schemaOf(List<String> names, List<ColumnType> types) {
    Schema.Builder schema = Schema.builder();
    for (int i = 0; i < names.size(); i++) {
      schema.addField(names.get(i), fieldOf(types.get(i)));
    }
    return schema.build();
  }

  private static FieldType fieldOf(ColumnType type) {
    return required(type).withNullable(true);
  }

  private static FieldType required(ColumnType type) {
    if (type instanceof ColumnType.Int integer) {
      return switch (integer.signed() ? integer.bits() : 2 * integer.bits()) {
        case Byte.SIZE -> FieldType.BYTE;
        case Short.SIZE -> FieldType.INT16;
        case Integer.SIZE -> FieldType.INT32;
        case Long.SIZE -> FieldType.INT64;
        default -> FieldType.DECIMAL;
      };
    }
    if (type instanceof ColumnType.Timestamp time) {
      if (!time.zoned()) {
        return FieldType.logicalType(SqlTypes.DATETIME);
      }
      return time.digits() == MILLIS
          ? FieldType.DATETIME
          : FieldType.logicalType(
              time.digits() == MICROS ? new MicrosInstant() : new NanosInstant());
    }
    if (type instanceof ColumnType.ListOf list) {
      return FieldType.array(fieldOf(list.element()));
    }
    if (type instanceof ColumnType.MapOf map) {
      return FieldType.map(required(map.key()), fieldOf(map.value()));
    }
    if (type instanceof ColumnType.Struct struct) {
      return FieldType.row(schemaOf(struct.names(), struct.types()));
    }
    if (!(type instanceof Plain plain)) {
      return type instanceof ColumnType.Time
          ? FieldType.logicalType(SqlTypes.TIME)
          : FieldType.DECIMAL;
    }
    return switch (plain) {
      case UNTYPED, STRING, JSON -> FieldType.STRING;
      case NUMBER -> FieldType.DECIMAL;
      case BYTES -> FieldType.BYTES;
      case BOOLEAN -> FieldType.BOOLEAN;
      case FLOAT -> FieldType.FLOAT;
      case DOUBLE -> FieldType.DOUBLE;
      case DATE -> FieldType.logicalType(SqlTypes.DATE);
    };
  }
}
