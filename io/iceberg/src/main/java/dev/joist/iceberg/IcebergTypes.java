package dev.joist.iceberg;

import dev.joist.BadDataException;
import dev.joist.core.bytes.ByteSink;
import dev.joist.core.bytes.Slice;
import dev.joist.core.row.ColumnType;
import dev.joist.core.row.ColumnType.Plain;
import dev.joist.core.row.Packed;
import dev.joist.format.managed.Constant;
import dev.joist.format.managed.TableField;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.UUID;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.expressions.Literal;
import org.apache.iceberg.mapping.MappedField;
import org.apache.iceberg.mapping.NameMapping;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.util.ByteBuffers;
import org.apache.iceberg.util.UUIDUtil;
import org.jspecify.annotations.Nullable;

/** Iceberg's types and values as Joist's. A UUID is its text, as it is in a Parquet file. */
final class IcebergTypes {
  private static final int MICROS = 6;
  private static final int NANOS = 9;

  private IcebergTypes() {}

  /**
   * A field of a table, or an error if Joist does not have its type.
   *
   * @param mapping the names that it has in files without ids
   */
  static TableField field(String table, Types.NestedField field, @Nullable NameMapping mapping) {
    Type type = field.type();
    List<TableField> inner =
        type.isNestedType()
            ? type.asNestedType().fields().stream()
                .map(each -> field(table, each, mapping))
                .toList()
            : List.of();
    MappedField mapped = mapping == null ? null : mapping.find(field.fieldId());
    return new TableField(
        field.fieldId(),
        field.name(),
        columnType(table, field, inner),
        mapped == null ? List.of() : List.copyOf(mapped.names()),
        constant(type, field.initialDefault()),
        type.typeId() == Type.TypeID.UUID,
        inner);
  }

  private static ColumnType columnType(
      String table, Types.NestedField field, List<TableField> inner) {
    Type type = field.type();
    return switch (type.typeId()) {
      case BOOLEAN -> Plain.BOOLEAN;
      case INTEGER -> ColumnType.INT;
      case LONG -> ColumnType.LONG;
      case FLOAT -> Plain.FLOAT;
      case DOUBLE -> Plain.DOUBLE;
      case DATE -> Plain.DATE;
      case TIME -> new ColumnType.Time(MICROS);
      case TIMESTAMP ->
          new ColumnType.Timestamp(MICROS, ((Types.TimestampType) type).shouldAdjustToUTC());
      case TIMESTAMP_NANO ->
          new ColumnType.Timestamp(NANOS, ((Types.TimestampNanoType) type).shouldAdjustToUTC());
      case STRING, UUID, UNKNOWN -> Plain.STRING;
      case FIXED, BINARY -> Plain.BYTES;
      case DECIMAL ->
          new ColumnType.Decimal(
              ((Types.DecimalType) type).precision(), ((Types.DecimalType) type).scale());
      case LIST -> new ColumnType.ListOf(inner.get(0).type());
      case MAP -> new ColumnType.MapOf(inner.get(0).type(), inner.get(1).type());
      case STRUCT ->
          new ColumnType.Struct(
              inner.stream().map(TableField::name).toList(),
              inner.stream().map(TableField::type).toList());
      default ->
          throw new BadDataException(
              "%s: '%s' is of the type %s, which Joist does not read"
                  .formatted(table, field.name(), type));
    };
  }

  /** A value of a partition or a default, in the form in which Iceberg holds those. */
  static Constant constant(Type type, @Nullable Object value) {
    if (value == null) {
      return Constant.NULL;
    }
    ByteSink out = new ByteSink();
    switch (type.typeId()) {
      case BOOLEAN -> Packed.putLong((Boolean) value ? 1 : 0, out);
      case FLOAT -> Packed.putFloat(((Number) value).floatValue(), out);
      case DOUBLE -> Packed.putDouble(((Number) value).doubleValue(), out);
      case DECIMAL -> Packed.putBig(((BigDecimal) value).unscaledValue(), out);
      case STRING -> out.write(Slice.of(value.toString()));
      case UUID ->
          out.write(
              Slice.of(
                  (value instanceof UUID id ? id : UUIDUtil.convert(bytes(value))).toString()));
      case FIXED, BINARY -> out.write(bytes(value));
      default -> Packed.putLong(((Number) value).longValue(), out);
    }
    return Constant.of(out.slice());
  }

  private static byte[] bytes(Object value) {
    return value instanceof ByteBuffer buffer ? ByteBuffers.toByteArray(buffer) : (byte[]) value;
  }

  /**
   * A value of a column, for a filter. Null for a type that Iceberg orders otherwise than Joist
   * does, as floats and UUIDs.
   */
  static @Nullable Literal<?> literal(Type type, Slice value) {
    return switch (type.typeId()) {
      case BOOLEAN -> Literal.of(Packed.getLong(value) != 0);
      case INTEGER, DATE -> Literal.of(Math.toIntExact(Packed.getLong(value)));
      case LONG, TIME, TIMESTAMP -> Packed.isLong(value) ? Literal.of(Packed.getLong(value)) : null;
      case TIMESTAMP_NANO -> Packed.isLong(value) ? Expressions.nanos(Packed.getLong(value)) : null;
      case DECIMAL ->
          Literal.of(new BigDecimal(Packed.getBig(value), ((Types.DecimalType) type).scale()));
      case STRING -> Literal.of(value.toString());
      case BINARY -> Literal.of(ByteBuffer.wrap(value.toArray()));
      default -> null;
    };
  }
}
