package dev.joist.format.avro;

import dev.joist.core.bytes.ByteSink;
import dev.joist.core.bytes.Slice;
import dev.joist.core.row.PackedRow;
import dev.joist.format.Evolution;
import dev.joist.format.WriterCalendar;
import dev.joist.schema.Column;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.avro.AvroRuntimeException;
import org.apache.avro.Schema;
import org.apache.avro.io.DecoderFactory;
import org.apache.avro.io.EncoderFactory;
import org.apache.avro.util.internal.Accessor;
import org.jspecify.annotations.Nullable;

/**
 * What a file says beyond its columns' types, kept so that an output can say it again. A column's
 * declaration is a record of just that field, which keeps its default, its notes and its order.
 */
final class Declarations {
  private static final String HOLDER = "dev.joist.DeclaredField";

  /** A file's record with no fields: its name, its notes and its properties. */
  record Root(String json) implements dev.joist.schema.Schema.Details {}

  private Declarations() {}

  /** The fields of a file's rows. If those are no records, each is the one field {@code value}. */
  static List<Schema.Field> fields(Schema file) {
    return file.getType() == Schema.Type.RECORD
        ? file.getFields()
        : List.of(new Schema.Field("value", file));
  }

  static dev.joist.schema.Schema table(String name, Schema file) {
    Root root =
        file.getType() == Schema.Type.RECORD
            ? new Root(record(file, file.getFullName(), List.of()).toString())
            : null;
    return new dev.joist.schema.Schema(
        name,
        AvroFormat.AVRO,
        fields(file).stream().map(Declarations::column).toList(),
        true,
        root);
  }

  /** The columns that a file of this schema is read with. */
  static List<Column> columns(String schema) {
    return table("", AvroTypes.parse(schema)).columns();
  }

  private static Column column(Schema.Field field) {
    Schema holder =
        Schema.createRecord(
            HOLDER, null, null, false, List.of(copy(field, field.name(), field.schema())));
    return Column.of(field.name(), AvroTypes.of(field.schema()))
        .declaredAs(
            new Column.Declared(
                AvroFormat.AVRO.word(), holder.toString(), !field.schema().isNullable()));
  }

  /** The field that a column was read from, if it still has that field's type. */
  static Optional<Schema.Field> fieldOf(Column column) {
    return Optional.ofNullable(column.declared())
        .filter(declared -> declared.format().equals(AvroFormat.AVRO.word()))
        .map(declared -> AvroTypes.parse(declared.type()).getFields().get(0))
        .filter(field -> AvroTypes.of(field.schema()).equals(column.type()));
  }

  /** How Avro's schema resolution reads a column beside files that have it otherwise. */
  static Evolution evolution(Column column) {
    return fieldOf(column).map(Declarations::evolution).orElse(Evolution.NONE);
  }

  private static Evolution evolution(Schema.Field field) {
    List<List<String>> members = new ArrayList<>();
    findResolved(field.schema(), List.of(), members);
    return new Evolution(
        field.schema().getType() == Schema.Type.NULL
            ? Evolution.Typing.ONLY_NULLS
            : Evolution.Typing.FIRM,
        List.copyOf(field.aliases()),
        defaultText(field),
        members,
        null);
  }

  private static void findResolved(Schema type, List<String> path, List<List<String>> found) {
    if (type.getType() != Schema.Type.RECORD) {
      AvroTypes.inner(type).forEach(inner -> findResolved(inner, path, found));
      return;
    }
    for (Schema.Field member : type.getFields()) {
      List<String> own = Stream.concat(path.stream(), Stream.of(member.name())).toList();
      if (!member.aliases().isEmpty() || defaultText(member) != null) {
        found.add(own);
      }
      findResolved(member.schema(), own, found);
    }
  }

  /** Null if the field has no default, or one that is null or not of its type. */
  private static @Nullable Slice defaultText(Schema.Field field) {
    if (!field.hasDefaultValue() || Accessor.defaultValue(field).isNull()) {
      return null;
    }
    ByteSink stored = new ByteSink();
    ByteSink packed = new ByteSink();
    try {
      Accessor.encode(
          EncoderFactory.get().directBinaryEncoder(stored, null),
          field.schema(),
          Accessor.defaultValue(field));
      ValueReader.of(field.schema(), WriterCalendar.PROLEPTIC)
          .read(DecoderFactory.get().binaryDecoder(stored.toArray(), null), packed);
    } catch (IOException | AvroRuntimeException invalid) {
      return null;
    }
    PackedRow row = new PackedRow(List.of(AvroTypes.of(field.schema()))).set(packed.slice());
    return row.isNull(0) ? null : row.text(0);
  }

  /** A record like another, with this name and these fields. */
  static Schema record(Schema like, String name, List<Schema.Field> fields) {
    Schema record = Schema.createRecord(name, like.getDoc(), null, like.isError(), fields);
    record.addAllProps(like);
    like.getAliases().forEach(record::addAlias);
    return record;
  }

  /** A field like another, with this name and type. */
  static Schema.Field copy(Schema.Field like, String name, Schema type) {
    // Avro's public constructors take a default as an object, which does not give all of them back.
    Schema.Field field =
        Accessor.createField(
            name, type, like.doc(), Accessor.defaultValue(like), false, like.order());
    field.addAllProps(like);
    like.aliases().forEach(field::addAlias);
    return field;
  }
}
