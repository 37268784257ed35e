package dev.joist.format.managed;

import dev.joist.BadDataException;
import dev.joist.core.bytes.ByteSink;
import dev.joist.core.bytes.Slice;
import dev.joist.core.row.ColumnType;
import dev.joist.core.row.ColumnType.Plain;
import dev.joist.core.row.Conversion;
import dev.joist.core.row.Packed;
import dev.joist.format.FieldId;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.BiPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Finds a table's fields among those of a file, and gives their values the table's types.
 *
 * @param constants the values of the file's partition, by field id
 */
record FieldMapping(ManagedTable.Matching matching, Map<Integer, Constant> constants) {
  private static final int UUID_BYTES = 16;

  /** Appends a stored value in the table's form, on one thread. */
  @FunctionalInterface
  interface Rewriter {
    void write(Slice stored, ByteSink out);
  }

  /** The rewriter of values that keep their bytes. */
  static final Rewriter SAME = (stored, out) -> out.write(stored);

  /** The place of a field among some stored ones; -1 if it is not there. */
  int find(TableField field, List<String> names, List<FieldId> ids) {
    boolean byId = matching == ManagedTable.Matching.BY_ID;
    List<BiPredicate<Integer, String>> tests =
        byId
            ? List.of(
                (id, name) -> id == field.id(),
                (id, name) -> id == FieldId.NONE && field.storedNames().contains(name))
            : List.of(
                (id, name) -> field.storedNames().contains(name),
                (id, name) -> field.storedNames().stream().anyMatch(name::equalsIgnoreCase));
    for (BiPredicate<Integer, String> test : tests) {
      for (int place = 0; place < names.size(); place++) {
        if (test.test(FieldId.at(ids, place).id(), names.get(place))) {
          return place;
        }
      }
    }
    return -1;
  }

  /** The value of a field that the file lacks. */
  @Nullable Slice absent(TableField field) {
    return constants.getOrDefault(field.id(), field.initial()).value();
  }

  /** A new rewriter for a stored field's values. It throws for one that does not fit. */
  Rewriter rewriter(TableField field, ColumnType stored, FieldId id) {
    ColumnType wanted = field.type();
    if (stored instanceof ColumnType.Struct struct && wanted instanceof ColumnType.Struct) {
      return members(field.inner(), struct, id.inner());
    }
    if (stored instanceof ColumnType.ListOf list && wanted instanceof ColumnType.ListOf) {
      return entries(field.inner(), List.of(list.element()), id.inner());
    }
    if (stored instanceof ColumnType.MapOf map && wanted instanceof ColumnType.MapOf) {
      return entries(field.inner(), List.of(map.key(), map.value()), id.inner());
    }
    return scalar(field, stored);
  }

  private static Rewriter scalar(TableField field, ColumnType stored) {
    ColumnType wanted = field.type();
    if (field.isUuid() && stored == Plain.BYTES) {
      return (value, out) -> uuid(field, value, out);
    }
    if (stored == Plain.FLOAT && wanted == Plain.DOUBLE) {
      return (value, out) -> Packed.putDouble(Packed.getFloat(value), out);
    }
    // Whether a timestamp is an instant is the table's to say: Avro and INT96 cannot.
    ColumnType from =
        stored instanceof ColumnType.Timestamp time && wanted instanceof ColumnType.Timestamp own
            ? new ColumnType.Timestamp(time.digits(), own.zoned())
            : stored;
    // ORC has no type for a time of day.
    boolean isTime = stored.equals(ColumnType.LONG) && wanted instanceof ColumnType.Time;
    Conversion conversion = Conversion.of(from, wanted);
    if (isTime || conversion.keepsBytes() || (isBytes(from) && isBytes(wanted))) {
      return SAME;
    }
    boolean isWidening = !isBytes(from) && !isBytes(wanted) && !ColumnType.isNested(wanted);
    Conversion.Converter converter = conversion.converter();
    return (value, out) -> {
      if (!isWidening || !converter.convert(value, out)) {
        throw misfit(field, stored);
      }
    };
  }

  private static boolean isBytes(ColumnType type) {
    return type == Plain.BYTES || ColumnType.isText(type);
  }

  private static void uuid(TableField field, Slice value, ByteSink out) {
    if (value.length() != UUID_BYTES) {
      throw misfit(field, Plain.BYTES);
    }
    ByteBuffer bytes = ByteBuffer.wrap(value.array(), value.start(), UUID_BYTES);
    out.write(Slice.of(new UUID(bytes.getLong(), bytes.getLong()).toString()));
  }

  private static BadDataException misfit(TableField field, ColumnType stored) {
    return new BadDataException(
        "'%s' has a value of the type %s, which does not fit the table's %s"
            .formatted(field.name(), stored, field.isUuid() ? "uuid" : field.type()));
  }

  /** The fields of a list or a map, whose types repeat. */
  private Rewriter entries(List<TableField> fields, List<ColumnType> stored, List<FieldId> ids) {
    List<Rewriter> parts =
        IntStream.range(0, fields.size())
            .mapToObj(i -> rewriter(fields.get(i), stored.get(i), FieldId.at(ids, i)))
            .toList();
    if (parts.stream().allMatch(SAME::equals)) {
      return SAME;
    }
    Packed.Fields walk = new Packed.Fields();
    ByteSink scratch = new ByteSink();
    return (value, out) -> {
      walk.reset(value);
      for (int i = 0; walk.hasNext(); i++) {
        writeField(parts.get(i % parts.size()), walk.next(), scratch, out);
      }
    };
  }

  private Rewriter members(List<TableField> fields, ColumnType.Struct stored, List<FieldId> ids) {
    int[] places = fields.stream().mapToInt(field -> find(field, stored.names(), ids)).toArray();
    Rewriter[] parts = new Rewriter[places.length];
    @Nullable Slice[] absent = new Slice[places.length];
    boolean same = places.length == stored.names().size();
    for (int i = 0; i < places.length; i++) {
      int place = places[i];
      parts[i] =
          place < 0
              ? SAME
              : rewriter(fields.get(i), stored.types().get(place), FieldId.at(ids, place));
      absent[i] = absent(fields.get(i));
      same &= place == i && SAME.equals(parts[i]);
    }
    if (same) {
      return SAME;
    }
    Packed.Fields walk = new Packed.Fields();
    Slice[] views = stored.names().stream().map(name -> new Slice()).toArray(Slice[]::new);
    @Nullable Slice[] values = new Slice[views.length];
    ByteSink scratch = new ByteSink();
    return (value, out) -> {
      walk.reset(value);
      for (int i = 0; i < views.length; i++) {
        Slice next = walk.next();
        values[i] = next == null ? null : views[i].set(next.array(), next.start(), next.length());
      }
      for (int i = 0; i < places.length; i++) {
        writeField(parts[i], places[i] < 0 ? absent[i] : values[places[i]], scratch, out);
      }
    };
  }

  private static void writeField(
      Rewriter rewriter, @Nullable Slice value, ByteSink scratch, ByteSink out) {
    if (value == null) {
      Packed.writeNull(out);
    } else {
      scratch.clear();
      rewriter.write(value, scratch);
      Packed.writeField(scratch.slice(), out);
    }
  }
}
