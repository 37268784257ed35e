package dev.joist.format.parquet;

import static dev.joist.Wording.mark;
import static org.apache.parquet.format.FieldRepetitionType.OPTIONAL;
import static org.apache.parquet.format.FieldRepetitionType.REPEATED;
import static org.apache.parquet.format.FieldRepetitionType.REQUIRED;

import dev.joist.UsageException;
import dev.joist.core.bytes.Slice;
import dev.joist.core.row.ColumnType;
import dev.joist.core.row.ColumnType.Plain;
import dev.joist.schema.Column;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.DateType;
import org.apache.parquet.format.DecimalType;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.IntType;
import org.apache.parquet.format.JsonType;
import org.apache.parquet.format.ListType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.MapType;
import org.apache.parquet.format.MicroSeconds;
import org.apache.parquet.format.MilliSeconds;
import org.apache.parquet.format.NanoSeconds;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.StringType;
import org.apache.parquet.format.TimeType;
import org.apache.parquet.format.TimeUnit;
import org.apache.parquet.format.TimestampType;
import org.apache.parquet.format.Type;

/**
 * Chooses the fields that columns are written as. Each has the old annotation too, if there is one.
 */
final class ParquetSchemas {
  private static final int INT32_DIGITS = 9;
  private static final int INT64_DIGITS = 18;

  private final Column column;
  private final List<SchemaElement> fields = new ArrayList<>();

  private ParquetSchemas(Column column) {
    this.column = column;
  }

  /** A file has one meaning for INT96. A column that had another is written as INT64. */
  static FileSchema of(List<Column> columns) {
    List<Column> withInt96 = columns.stream().filter(ParquetDeclarations::hasInt96).toList();
    ColumnType.Timestamp int96 =
        Provenance.INT96_TYPES.stream()
            .filter(
                type ->
                    withInt96.stream()
                        .anyMatch(column -> ParquetDeclarations.fields(column, type).isPresent()))
            .findFirst()
            .orElse(Provenance.LOCAL);
    return new FileSchema(
        rooted(
            columns.stream()
                .map(
                    column ->
                        ParquetDeclarations.fields(column, int96).orElseGet(() -> usual(column)))
                .toList()),
        int96);
  }

  /** The specification demands the old annotations for local times too, though they mean UTC. */
  static void addOldTimeAnnotation(SchemaElement field) {
    LogicalType type = field.logicalType;
    if (type.isSetTIME() && !type.getTIME().unit.isSetNANOS()) {
      field.setConverted_type(
          type.getTIME().unit.isSetMILLIS()
              ? ConvertedType.TIME_MILLIS
              : ConvertedType.TIME_MICROS);
    } else if (type.isSetTIMESTAMP()
        && field.type == Type.INT64
        && !type.getTIMESTAMP().unit.isSetNANOS()) {
      field.setConverted_type(
          type.getTIMESTAMP().unit.isSetMILLIS()
              ? ConvertedType.TIMESTAMP_MILLIS
              : ConvertedType.TIMESTAMP_MICROS);
    }
  }

  /** The elements of a schema, given those of each column. */
  static List<SchemaElement> rooted(List<List<SchemaElement>> columns) {
    List<SchemaElement> all = new ArrayList<>();
    all.add(new SchemaElement("schema").setNum_children(columns.size()));
    columns.forEach(all::addAll);
    return all;
  }

  private static List<SchemaElement> usual(Column column) {
    ParquetSchemas schema = new ParquetSchemas(column);
    Column.Declared declared = column.declared();
    schema.add(
        column.name(),
        column.type(),
        declared != null && declared.required() ? REQUIRED : OPTIONAL);
    return schema.fields;
  }

  private void add(String name, ColumnType type, FieldRepetitionType repetition) {
    SchemaElement field = new SchemaElement(name).setRepetition_type(repetition);
    fields.add(field);
    if (type instanceof ColumnType.ListOf list) {
      annotate(field.setNum_children(1), LogicalType.LIST(new ListType()), ConvertedType.LIST);
      fields.add(new SchemaElement("list").setRepetition_type(REPEATED).setNum_children(1));
      add("element", list.element(), OPTIONAL);
    } else if (type instanceof ColumnType.MapOf map) {
      annotate(field.setNum_children(1), LogicalType.MAP(new MapType()), ConvertedType.MAP);
      fields.add(new SchemaElement("key_value").setRepetition_type(REPEATED).setNum_children(2));
      add("key", map.key(), REQUIRED);
      add("value", map.value(), OPTIONAL);
    } else if (type instanceof ColumnType.Struct struct) {
      if (struct.names().isEmpty()) {
        throw new UsageException(
            "column "
                + Slice.of(column.name()).quoted()
                + mark(
                    " has a struct with no members, which Parquet cannot hold; leave it out with --select"));
      }
      field.setNum_children(struct.names().size());
      for (int i = 0; i < struct.names().size(); i++) {
        add(struct.names().get(i), struct.types().get(i), OPTIONAL);
      }
    } else {
      primitive(field, type);
    }
  }

  private static void primitive(SchemaElement field, ColumnType type) {
    if (type instanceof ColumnType.Int integer) {
      field.setType(integer.bits() == Long.SIZE ? Type.INT64 : Type.INT32);
      if (!integer.signed() || integer.bits() < Integer.SIZE) {
        annotate(
            field,
            LogicalType.INTEGER(new IntType((byte) integer.bits(), integer.signed())),
            ConvertedType.valueOf((integer.signed() ? "INT_" : "UINT_") + integer.bits()));
      }
    } else if (type instanceof ColumnType.Decimal decimal) {
      decimal(field, decimal);
    } else if (type instanceof ColumnType.Time time) {
      field
          .setType(time.digits() == 3 ? Type.INT32 : Type.INT64)
          .setLogicalType(LogicalType.TIME(new TimeType(false, unit(time.digits()))));
      addOldTimeAnnotation(field);
    } else if (type instanceof ColumnType.Timestamp time) {
      field
          .setType(Type.INT64)
          .setLogicalType(
              LogicalType.TIMESTAMP(new TimestampType(time.zoned(), unit(time.digits()))));
      addOldTimeAnnotation(field);
    } else {
      plain(field, (Plain) type);
    }
  }

  private static void plain(SchemaElement field, Plain type) {
    switch (type) {
      case UNTYPED, STRING, NUMBER ->
          annotate(
              field.setType(Type.BYTE_ARRAY),
              LogicalType.STRING(new StringType()),
              ConvertedType.UTF8);
      case JSON ->
          annotate(
              field.setType(Type.BYTE_ARRAY), LogicalType.JSON(new JsonType()), ConvertedType.JSON);
      case DATE ->
          annotate(field.setType(Type.INT32), LogicalType.DATE(new DateType()), ConvertedType.DATE);
      case BYTES -> field.setType(Type.BYTE_ARRAY);
      case BOOLEAN -> field.setType(Type.BOOLEAN);
      case FLOAT -> field.setType(Type.FLOAT);
      case DOUBLE -> field.setType(Type.DOUBLE);
    }
  }

  private static void decimal(SchemaElement field, ColumnType.Decimal type) {
    int digits = type.precision();
    if (digits > INT64_DIGITS) {
      field
          .setType(Type.FIXED_LEN_BYTE_ARRAY)
          .setType_length(BigInteger.TEN.pow(digits).bitLength() / Byte.SIZE + 1);
    } else {
      field.setType(digits > INT32_DIGITS ? Type.INT64 : Type.INT32);
    }
    annotate(
        field.setPrecision(digits).setScale(type.scale()),
        LogicalType.DECIMAL(new DecimalType(type.scale(), digits)),
        ConvertedType.DECIMAL);
  }

  private static TimeUnit unit(int digits) {
    return switch (digits) {
      case 3 -> TimeUnit.MILLIS(new MilliSeconds());
      case 6 -> TimeUnit.MICROS(new MicroSeconds());
      default -> TimeUnit.NANOS(new NanoSeconds());
    };
  }

  private static void annotate(SchemaElement field, LogicalType logical, ConvertedType old) {
    field.setLogicalType(logical).setConverted_type(old);
  }
}
