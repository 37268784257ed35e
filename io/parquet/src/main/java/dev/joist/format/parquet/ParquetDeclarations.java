package dev.joist.format.parquet;

import static java.util.Objects.requireNonNull;

import dev.joist.core.bytes.ByteSink;
import dev.joist.core.row.ColumnType;
import dev.joist.format.Evolution;
import dev.joist.schema.Column;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.KeyValue;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;
import org.apache.parquet.format.Util;

/**
 * Carries a column's own fields from the file that it was read from to the one that it is written
 * to, as its {@link Column.Declared} type: a footer that has only them and its {@link ColumnNotes},
 * in Base64.
 */
final class ParquetDeclarations {
  /**
   * The name of a declaration's top field if its INT96 may be of any zone. It is otherwise empty.
   */
  private static final String NO_ZONE = "?";

  private ParquetDeclarations() {}

  /** The columns of a file. */
  static List<Column> columns(FileSchema schema, boolean omitsZone, ColumnNotes notes)
      throws IOException {
    List<String> names = schema.names();
    List<Column> columns = new ArrayList<>();
    for (int i = 0; i < names.size(); i++) {
      SchemaNode node = schema.nodes().get(i);
      boolean noZone =
          omitsZone
              && node.leaves().stream()
                  .anyMatch(leaf -> leaf.representation() == Representation.INT_96);
      Column.Declared declared =
          new Column.Declared(
              ParquetFormat.INSTANCE.word(),
              encode(schema.elements(i), noZone ? NO_ZONE : "", notes.of(i)),
              !node.optional());
      columns.add(Column.of(names.get(i), node.type()).declaredAs(declared));
    }
    return columns;
  }

  /** It leaves out what belongs to a table and not to a type: the name, and the ids of fields. */
  private static String encode(List<SchemaElement> own, String name, Map<String, String> notes)
      throws IOException {
    List<SchemaElement> fields = new ArrayList<>();
    for (SchemaElement element : own) {
      SchemaElement field =
          new SchemaElement(element.name)
              .setType(element.type)
              .setRepetition_type(element.repetition_type)
              .setConverted_type(element.converted_type);
      if (element.isSetLogicalType() && element.logicalType.isSet()) {
        ParquetSchemas.addOldTimeAnnotation(field.setLogicalType(element.logicalType));
      }
      if (element.num_children > 0) {
        field.setNum_children(element.num_children).unsetType();
      }
      if (element.type == Type.FIXED_LEN_BYTE_ARRAY) {
        field.setType_length(element.type_length);
      }
      if (element.converted_type == ConvertedType.DECIMAL) {
        field.setPrecision(element.precision).setScale(element.scale);
      }
      fields.add(field);
    }
    SchemaElement top = fields.get(0);
    if (fields.size() > 1
        && fields.get(1).name.equals(top.name + "_tuple")
        && fields.get(1).repetition_type == FieldRepetitionType.REPEATED) {
      // This name says the same of a list, and does not depend on the column's.
      fields.get(1).setName("array");
    }
    top.setName(name);
    if (top.repetition_type == FieldRepetitionType.REQUIRED) {
      top.setRepetition_type(FieldRepetitionType.OPTIONAL);
    }
    ByteSink out = new ByteSink();
    FileMetaData footer = new FileMetaData(1, fields, 0, List.of());
    notes.forEach(
        (key, value) -> footer.addToKey_value_metadata(new KeyValue(key).setValue(value)));
    Util.writeFileMetaData(footer, out);
    return Base64.getEncoder().encodeToString(out.toArray());
  }

  /** Whether a column was read from Parquet. */
  static boolean isOwn(Column column) {
    Column.Declared declared = column.declared();
    return declared != null && declared.format().equals(ParquetFormat.INSTANCE.word());
  }

  private static FileMetaData decode(Column.Declared declared) {
    try {
      return Util.readFileMetaData(
          new ByteArrayInputStream(Base64.getDecoder().decode(declared.type())));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static boolean hasInt96(Column column) {
    return isOwn(column)
        && decode(requireNonNull(column.declared())).schema.stream()
            .anyMatch(field -> field.type == Type.INT96);
  }

  static Evolution evolution(Column column) {
    FileMetaData footer = decode(requireNonNull(column.declared()));
    SchemaElement top = footer.schema.get(0);
    if (LeafTypes.isNullType(top)) {
      return Evolution.of(Evolution.Typing.ONLY_NULLS);
    }
    return top.name.equals(NO_ZONE)
        ? Evolution.of(Evolution.Typing.NO_ZONE)
        : Evolution.meaning(Provenance.of(footer).said().get(ColumnNotes.MEANING));
  }

  /** Its {@link ColumnNotes}; none unless it was read from Parquet. */
  static Map<String, String> notes(Column column) {
    return isOwn(column)
        ? Provenance.of(decode(requireNonNull(column.declared()))).said()
        : Map.of();
  }

  /**
   * The fields that a column was read from, if they still hold all its values in a file whose INT96
   * has this type.
   */
  static Optional<List<SchemaElement>> fields(Column column, ColumnType.Timestamp int96) {
    if (!isOwn(column)) {
      return Optional.empty();
    }
    Column.Declared declared = requireNonNull(column.declared());
    List<SchemaElement> fields = decode(declared).schema;
    SchemaElement top = fields.get(0).setName(column.name());
    if (declared.required() && top.repetition_type == FieldRepetitionType.OPTIONAL) {
      top.setRepetition_type(FieldRepetitionType.REQUIRED);
    }
    SchemaNode node = new FileSchema(ParquetSchemas.rooted(List.of(fields)), int96).nodes().get(0);
    return node.type().equals(column.type()) && (declared.required() || node.optional())
        ? Optional.of(fields)
        : Optional.empty();
  }
}
