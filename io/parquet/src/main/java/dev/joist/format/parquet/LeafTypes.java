package dev.joist.format.parquet;

import dev.joist.Limits;
import dev.joist.core.row.ColumnType;
import dev.joist.core.row.ColumnType.Plain;
import dev.joist.core.row.ExactNumber;
import java.util.UUID;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.TimeUnit;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/** Finds the type of a primitive field. An annotation that is unknown leaves the physical type. */
final class LeafTypes {
  /** A type, and how its values are stored. */
  record Typed(ColumnType type, Representation representation) {}

  private static final int UUID_LENGTH = 16;

  private LeafTypes() {}

  static Typed of(SchemaElement field) {
    if (field.type == Type.FIXED_LEN_BYTE_ARRAY
        && (field.type_length < 1 || field.type_length > Limits.RECORD_BYTES)) {
      throw UnreadableParquet.damaged(
          "values have a fixed length of " + field.type_length + " bytes");
    }
    Typed typed = field.isSetLogicalType() ? logical(field, field.logicalType) : null;
    if (typed == null && field.isSetConverted_type()) {
      typed = converted(field);
    }
    return typed == null ? physical(field) : typed;
  }

  /** Whether a field has the type that Parquet gives a column of nothing but nulls. */
  static boolean isNullType(SchemaElement field) {
    return field.isSetLogicalType() && field.logicalType.isSetUNKNOWN();
  }

  private static Typed physical(SchemaElement field) {
    return switch (field.type) {
      case BOOLEAN -> new Typed(Plain.BOOLEAN, Representation.SIGNED);
      case INT32 -> new Typed(ColumnType.INT, Representation.SIGNED);
      case INT64 -> new Typed(ColumnType.LONG, Representation.SIGNED);
      case INT96 -> new Typed(Provenance.LOCAL, Representation.INT_96);
      case FLOAT -> new Typed(Plain.FLOAT, Representation.FLOAT);
      case DOUBLE -> new Typed(Plain.DOUBLE, Representation.DOUBLE);
      case BYTE_ARRAY, FIXED_LEN_BYTE_ARRAY ->
          new Typed(
              Plain.BYTES,
              field.isSetLogicalType() || field.isSetConverted_type()
                  ? Representation.OPAQUE
                  : Representation.BYTES);
    };
  }

  private static @Nullable Typed logical(SchemaElement field, LogicalType logical) {
    if (!logical.isSet()) {
      return null;
    }
    return switch (logical.getSetField()) {
      case STRING, ENUM -> text(field, Plain.STRING);
      case JSON -> text(field, Plain.JSON);
      case DECIMAL -> decimal(field, logical.getDECIMAL().precision, logical.getDECIMAL().scale);
      case DATE -> counted(field, Type.INT32, Plain.DATE);
      case TIME -> time(field, digits(logical.getTIME().unit));
      case TIMESTAMP ->
          timestamp(
              field, digits(logical.getTIMESTAMP().unit), logical.getTIMESTAMP().isAdjustedToUTC);
      case INTEGER -> integer(field, logical.getINTEGER().bitWidth, logical.getINTEGER().isSigned);
      case UUID -> fixed(field, UUID_LENGTH, new Typed(Plain.STRING, Representation.UUID_BYTES));
      case FLOAT16 -> fixed(field, Short.BYTES, new Typed(Plain.FLOAT, Representation.FLOAT_16));
      default -> null;
    };
  }

  private static @Nullable Typed converted(SchemaElement field) {
    String name = field.converted_type.name();
    return switch (field.converted_type) {
      case UTF8, ENUM -> text(field, Plain.STRING);
      case JSON -> text(field, Plain.JSON);
      case DECIMAL -> decimal(field, field.precision, field.scale);
      case DATE -> counted(field, Type.INT32, Plain.DATE);
      case TIME_MILLIS -> time(field, 3);
      case TIME_MICROS -> time(field, 6);
      case TIMESTAMP_MILLIS -> timestamp(field, 3, true);
      case TIMESTAMP_MICROS -> timestamp(field, 6, true);
      case INT_8, INT_16, INT_32, INT_64, UINT_8, UINT_16, UINT_32, UINT_64 ->
          integer(
              field,
              Integer.parseInt(name.substring(name.indexOf('_') + 1)),
              name.startsWith("INT"));
      default -> null;
    };
  }

  private static int digits(TimeUnit unit) {
    if (!unit.isSet()) {
      throw UnreadableParquet.unsupported("times have an unknown unit");
    }
    return unit.isSetMILLIS() ? 3 : unit.isSetMICROS() ? 6 : 9;
  }

  private static Typed text(SchemaElement field, ColumnType type) {
    require(field.type == Type.BYTE_ARRAY || field.type == Type.FIXED_LEN_BYTE_ARRAY, field, type);
    return new Typed(type, Representation.TEXT);
  }

  private static Typed decimal(SchemaElement field, int precision, int scale) {
    ColumnType type = new ColumnType.Decimal(precision, scale);
    if (precision < 1 || precision > ExactNumber.MAX_DIGITS || scale < 0 || scale > precision) {
      throw UnreadableParquet.unsupported(
          type + " is not a decimal of 1 to " + ExactNumber.MAX_DIGITS + " digits");
    }
    boolean bytes = field.type == Type.BYTE_ARRAY || field.type == Type.FIXED_LEN_BYTE_ARRAY;
    require(bytes || field.type == Type.INT32 || field.type == Type.INT64, field, type);
    return new Typed(type, bytes ? Representation.BIG_DECIMAL : Representation.SIGNED);
  }

  private static Typed time(SchemaElement field, int digits) {
    return counted(field, digits == 3 ? Type.INT32 : Type.INT64, new ColumnType.Time(digits));
  }

  private static Typed timestamp(SchemaElement field, int digits, boolean zoned) {
    return field.type == Type.INT96
        ? physical(field)
        : counted(field, Type.INT64, new ColumnType.Timestamp(digits, zoned));
  }

  private static Typed counted(SchemaElement field, Type physical, ColumnType type) {
    require(field.type == physical, field, type);
    return new Typed(type, Representation.SIGNED);
  }

  private static Typed integer(SchemaElement field, int bits, boolean signed) {
    ColumnType type = new ColumnType.Int(bits, signed);
    boolean wide = bits == Long.SIZE;
    require(
        bits >= Byte.SIZE
            && Integer.bitCount(bits) == 1
            && field.type == (wide ? Type.INT64 : Type.INT32),
        field,
        type);
    return new Typed(
        type,
        signed
            ? Representation.SIGNED
            : wide ? Representation.UNSIGNED_64 : Representation.UNSIGNED_32);
  }

  private static Typed fixed(SchemaElement field, int length, Typed typed) {
    require(
        field.type == Type.FIXED_LEN_BYTE_ARRAY && field.type_length == length,
        field,
        typed.type());
    return typed;
  }

  private static void require(boolean fits, SchemaElement field, ColumnType type) {
    if (!fits) {
      throw UnreadableParquet.damaged("a " + type + " is stored as " + field.type);
    }
  }
}
