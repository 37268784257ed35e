package dev.joist.key;

import static java.util.Objects.requireNonNull;

import dev.joist.UsageException;
import java.time.Instant;
import org.apache.beam.sdk.schemas.Schema;
import org.apache.beam.sdk.schemas.logicaltypes.Date;
import org.apache.beam.sdk.schemas.logicaltypes.DateTime;
import org.apache.beam.sdk.schemas.logicaltypes.MicrosInstant;
import org.apache.beam.sdk.schemas.logicaltypes.NanosInstant;
import org.apache.beam.sdk.schemas.logicaltypes.PassThroughLogicalType;
import org.apache.beam.sdk.schemas.logicaltypes.Timestamp;
import org.apache.beam.sdk.values.Row;
import org.joda.time.ReadableInstant;
import org.jspecify.annotations.Nullable;

/** The key type of a field of Beam's rows. */
final class RowKeys {
  private RowKeys() {}

  static KeyType<Row> field(@Nullable Schema schema, String name) {
    if (schema == null) {
      throw new UsageException(
          "the key field '%s' needs a schema; use Keys.fields on the rows of a collection that has one, and Keys.of elsewhere"
              .formatted(name));
    }
    if (!schema.hasField(name)) {
      throw new UsageException(
          "there is no field '%s'; the fields are %s".formatted(name, schema.getFieldNames()));
    }
    int index = schema.indexOf(name);
    Schema.FieldType type = schema.getField(index).getType();
    KeyType<Row> key = of(type, index);
    if (key == null) {
      throw new UsageException(
          "the field '%s' is %s, which has no order; take a key from it with Keys.of"
              .formatted(name, type));
    }
    return key;
  }

  private static @Nullable KeyType<Row> of(Schema.FieldType type, int index) {
    return switch (type.getTypeName()) {
      case STRING -> at(index, Keys.text());
      case BYTES -> at(index, Keys.bytes());
      case BOOLEAN -> at(index, Keys.bool());
      case DECIMAL -> at(index, Keys.decimal());
      case BYTE, INT16, INT32, INT64 -> at(index, Keys.of(Number::longValue, Keys.int64()));
      case FLOAT, DOUBLE -> at(index, Keys.of(Number::doubleValue, Keys.float64()));
      case DATETIME ->
          at(
              index,
              Keys.of(
                  (ReadableInstant time) -> Instant.ofEpochMilli(time.getMillis()),
                  Keys.instant()));
      case LOGICAL_TYPE -> logical(requireNonNull(type.getLogicalType()), index);
      case ARRAY, ITERABLE, MAP, ROW -> null;
    };
  }

  private static @Nullable KeyType<Row> logical(Schema.LogicalType<?, ?> type, int index) {
    if (type instanceof PassThroughLogicalType) {
      return of(type.getBaseType(), index);
    }
    if (type instanceof Date) {
      return at(index, Keys.date());
    }
    if (type instanceof DateTime) {
      return at(index, Keys.dateTime());
    }
    boolean isInstant =
        type instanceof MicrosInstant || type instanceof NanosInstant || type instanceof Timestamp;
    return isInstant ? at(index, Keys.instant()) : null;
  }

  private static <K> KeyType<Row> at(int index, KeyType<K> type) {
    return Keys.of(row -> row.<K>getValue(index), type);
  }
}
