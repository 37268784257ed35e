package dev.joist.plan.operator.rows;

import static java.util.Objects.requireNonNull;

import dev.joist.BadDataException;
import dev.joist.core.bytes.ByteSink;
import dev.joist.core.bytes.Slice;
import dev.joist.core.row.ColumnType;
import dev.joist.core.row.ColumnType.Plain;
import dev.joist.core.row.Conversion;
import dev.joist.core.row.Packed;
import dev.joist.core.row.ValueText;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.beam.sdk.schemas.Schema;
import org.apache.beam.sdk.schemas.Schema.FieldType;
import org.apache.beam.sdk.schemas.logicaltypes.EnumerationType;
import org.apache.beam.sdk.values.Row;
import org.joda.time.ReadableInstant;
import org.jspecify.annotations.Nullable;

/** The values of Beam's rows as packed fields, and back, in the types of {@link BeamTypes}. */
final class BeamValues {
  private BeamValues() {}

  static void pack(Row row, ByteSink out) {
    for (int i = 0; i < row.getFieldCount(); i++) {
      field(row.getSchema().getField(i).getType(), row.getValue(i), out);
    }
  }

  static void field(FieldType type, @Nullable Object value, ByteSink out) {
    if (value == null) {
      Packed.writeNull(out);
      return;
    }
    switch (type.getTypeName()) {
      case BYTE, INT16, INT32, INT64 -> Packed.writeField(((Number) value).longValue(), out);
      case BOOLEAN -> Packed.writeField((Boolean) value ? 1 : 0, out);
      case DATETIME -> Packed.writeField(((ReadableInstant) value).getMillis(), out);
      case STRING -> Packed.writeField(Slice.of((String) value), out);
      case DECIMAL -> Packed.writeField(Slice.of(((BigDecimal) value).toPlainString()), out);
      case BYTES -> Packed.writeField(Slice.of((byte[]) value), out);
      case LOGICAL_TYPE -> logical(requireNonNull(type.getLogicalType()), value, out);
      default -> Packed.writeField(composed(type, value), out);
    }
  }

  private static Slice composed(FieldType type, Object value) {
    ByteSink bytes = new ByteSink();
    if (value instanceof Float number) {
      Packed.putFloat(number, bytes);
    } else if (value instanceof Double number) {
      Packed.putDouble(number, bytes);
    } else if (value instanceof Row members) {
      pack(members, bytes);
    } else if (value instanceof Map<?, ?> map) {
      map.forEach(
          (key, item) -> {
            field(requireNonNull(type.getMapKeyType()), key, bytes);
            field(requireNonNull(type.getMapValueType()), item, bytes);
          });
    } else {
      ((Iterable<?>) value)
          .forEach(item -> field(requireNonNull(type.getCollectionElementType()), item, bytes));
    }
    return bytes.slice();
  }

  @SuppressWarnings("unchecked") // The value is of the logical type's input class.
  private static <T> void logical(Schema.LogicalType<T, ?> type, Object value, ByteSink out) {
    Optional<ColumnType> time = BeamTypes.timeOf(type);
    if (time.isPresent()) {
      ByteSink bytes = new ByteSink();
      if (!Conversion.of(Plain.STRING, time.get())
          .converter()
          .convert(Slice.of(value.toString()), bytes)) {
        throw new BadDataException(value + " does not fit the type " + time.get());
      }
      Packed.writeField(bytes.slice(), out);
    } else if (type instanceof EnumerationType names) {
      Packed.writeField(Slice.of(names.toString((EnumerationType.Value) value)), out);
    } else {
      field(type.getBaseType(), type.toBaseType((T) value), out);
    }
  }

  /** A value, or null, as Beam's field of its column type holds it. */
  static @Nullable Object unpack(ColumnType type, FieldType field, @Nullable Slice value) {
    if (value == null) {
      return null;
    }
    return switch (field.getTypeName()) {
      case BYTE -> Byte.valueOf((byte) Packed.getLong(value));
      case INT16 -> Short.valueOf((short) Packed.getLong(value));
      case INT32 -> Integer.valueOf((int) Packed.getLong(value));
      case INT64 -> Long.valueOf(Packed.getLong(value));
      case FLOAT -> Float.valueOf(Packed.getFloat(value));
      case DOUBLE -> Double.valueOf(Packed.getDouble(value));
      case BOOLEAN -> Boolean.valueOf(Packed.getLong(value) != 0);
      case STRING -> value.toString();
      case BYTES -> value.toArray();
      case DECIMAL ->
          type == Plain.NUMBER
              ? new BigDecimal(value.toString())
              : new BigDecimal(
                  Packed.getBig(value),
                  type instanceof ColumnType.Decimal decimal ? decimal.scale() : 0);
      case DATETIME -> org.joda.time.Instant.ofEpochMilli(Packed.getLong(value));
      case LOGICAL_TYPE -> time(type, value);
      case ARRAY, ITERABLE, MAP, ROW -> nested(type, field, new Packed.Fields().reset(value));
    };
  }

  private static Object time(ColumnType type, Slice value) {
    if (type instanceof ColumnType.Timestamp moment) {
      LocalDateTime local = ValueText.dateTime(value, moment.digits());
      return moment.zoned() ? local.toInstant(ZoneOffset.UTC) : local;
    }
    return type instanceof ColumnType.Time time
        ? ValueText.dateTime(value, time.digits()).toLocalTime()
        : LocalDate.ofEpochDay(Packed.getLong(value));
  }

  private static Object nested(ColumnType type, FieldType field, Packed.Fields fields) {
    if (type instanceof ColumnType.MapOf map) {
      Map<@Nullable Object, @Nullable Object> entries = new LinkedHashMap<>();
      while (fields.hasNext()) {
        entries.put(
            unpack(map.key(), requireNonNull(field.getMapKeyType()), fields.next()),
            unpack(map.value(), requireNonNull(field.getMapValueType()), fields.next()));
      }
      return entries;
    }
    List<@Nullable Object> items = new ArrayList<>();
    if (type instanceof ColumnType.Struct struct) {
      Schema members = requireNonNull(field.getRowSchema());
      while (fields.hasNext()) {
        items.add(
            unpack(
                struct.types().get(items.size()),
                members.getField(items.size()).getType(),
                fields.next()));
      }
      return Row.withSchema(members).attachValues(items);
    }
    while (fields.hasNext()) {
      items.add(
          unpack(
              ((ColumnType.ListOf) type).element(),
              requireNonNull(field.getCollectionElementType()),
              fields.next()));
    }
    return items;
  }
}
