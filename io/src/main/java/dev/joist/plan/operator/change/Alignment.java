package dev.joist.plan.operator.change;

import static dev.joist.Wording.mark;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import dev.joist.BadDataException;
import dev.joist.UsageException;
import dev.joist.core.block.KeyedRecord;
import dev.joist.core.bytes.Slice;
import dev.joist.core.key.KeyParser;
import dev.joist.core.key.ValueParser;
import dev.joist.core.row.ColumnType;
import dev.joist.core.row.ColumnTypes;
import dev.joist.format.Evolution;
import dev.joist.schema.Column;
import dev.joist.schema.KeyColumn;
import dev.joist.schema.RowKey;
import dev.joist.schema.Schema;
import dev.joist.schema.UntypedAs;
import dev.joist.source.bucket.Buckets;
import dev.joist.source.read.FileTable;
import dev.joist.source.read.Split;
import dev.joist.source.read.Splitting;
import dev.joist.source.read.TableFile;
import dev.joist.source.step.Rearrange;
import dev.joist.source.step.Retype;
import dev.joist.source.step.RowStep;
import dev.joist.writable.WritableType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** The rows of one table in the columns of another, which are found by their names. */
final class Alignment {
  private Alignment() {}

  /** For each of the model's columns, its place in a schema, or -1. */
  static List<Integer> places(Schema model, Schema schema) {
    if (model.names().equals(schema.names())) {
      return schema.all().stream().boxed().toList();
    }
    Set<String> names = schema.names().stream().map(Schema::normal).collect(toSet());
    Predicate<String> isThere = name -> names.contains(Schema.normal(name));
    Iterator<Integer> found =
        schema.indexesOf(model.names().stream().filter(isThere).toList()).iterator();
    return model.names().stream()
        .map(name -> isThere.test(name) ? found.next() : Integer.valueOf(-1))
        .toList();
  }

  /** The first column, with a type that holds the values of both. */
  static Column common(Column one, Column other) {
    Evolution.checkSameMeaning(one, other);
    return commonIfAny(one, other)
        .orElseThrow(
            () ->
                new UsageException(
                    mark("column '%s' is %s in one input and %s in another; give both one type with --types")
                        .formatted(one.name(), other.type(), one.type())));
  }

  /** Whether a column has no values, and so no type of its own. */
  static boolean hasOnlyNulls(Column column) {
    return column.hasDefaultType() || Evolution.of(column).typing() == Evolution.Typing.ONLY_NULLS;
  }

  /** As {@link #common}, if there is such a type. */
  static Optional<Column> commonIfAny(Column one, Column other) {
    if (one.type().equals(other.type()) && hasOnlyNulls(one) == hasOnlyNulls(other)) {
      return Optional.of(
          (other.hasNull() ? one.withRealNull() : one)
              .withOnlyNulls(one.nulls().equals(other.nulls()) ? one.nulls() : List.of())
              .optional());
    }
    if (hasOnlyNulls(one) || hasOnlyNulls(other)) {
      ColumnType type = (hasOnlyNulls(one) ? other : one).type();
      return Optional.of(
          Column.of(one.name(), type == ColumnType.Plain.UNTYPED ? ColumnType.Plain.STRING : type));
    }
    if (!one.isTyped() || !other.isTyped()) {
      return Optional.of(Column.of(one.name(), one.isTyped() ? one.type() : other.type()));
    }
    return ColumnTypes.widen(one.type(), other.type()).map(type -> Column.of(one.name(), type));
  }

  /**
   * The steps that give a table's rows the places and types of the model's columns.
   *
   * @param places for each of those, its place in the table, or -1
   * @param retyping makes the step that converts values
   */
  static List<RowStep> steps(
      Schema model,
      Schema schema,
      List<Integer> places,
      BiFunction<Schema, Map<Integer, ColumnType>, Retype> retyping) {
    Schema moved =
        schema.derive(
            IntStream.range(0, places.size())
                .mapToObj(
                    i ->
                        places.get(i) < 0
                            ? model.columns().get(i)
                            : schema.columns().get(places.get(i)))
                .toList());
    Map<Integer, ColumnType> types = new TreeMap<>();
    for (int i = 0; i < places.size(); i++) {
      Column own = moved.columns().get(i);
      Column wanted = model.columns().get(i);
      if (!own.type().equals(wanted.type())
          || !own.nulls().equals(wanted.nulls())
          || (wanted.hasNull() && !own.hasNull())) {
        types.put(i, wanted.type());
      }
    }
    List<RowStep> steps = new ArrayList<>();
    if (!places.equals(schema.all().stream().boxed().toList())
        || (schema.hasWritables() && !model.hasWritables())) {
      steps.add(new Rearrange(places));
    }
    if (!types.isEmpty()) {
      steps.add(retyping.apply(moved, types));
    }
    if (model.hasWritables()
        && (!steps.isEmpty()
            || !writables(model).equals(schema.hasWritables() ? writables(schema) : List.of()))) {
      steps.add(new AsWritables(writables(model)));
    }
    return steps;
  }

  private static List<WritableType> writables(Schema records) {
    return records.columns().stream().map(column -> requireNonNull(column.stored())).toList();
  }

  /**
   * The buckets that a table is, if they are of a key with these columns, and with these types
   * where any are asked for.
   */
  static Optional<Buckets> buckets(FileTable table, List<KeyColumn> key, Splitting splitting) {
    List<RowKey.Field> wanted = RowKey.of(table.schema(), key).fields();
    return Buckets.ofDataset(table, splitting)
        .filter(
            found ->
                found.key().fields().size() == wanted.size()
                    && IntStream.range(0, wanted.size())
                        .allMatch(
                            i -> isAlike(found.key().fields().get(i), wanted.get(i), key.get(i))));
  }

  private static boolean isAlike(RowKey.Field stored, RowKey.Field wanted, KeyColumn named) {
    KeyParser type = stored.encoding();
    KeyParser asked = named.type();
    return stored.index() == wanted.index()
        && stored.descending() == wanted.descending()
        && (asked == null || (type != null && asked.word().equals(type.word())));
  }

  /** A key with the encoding of another, on columns of this schema. */
  static RowKey like(RowKey model, List<Integer> places, Schema schema) {
    return new RowKey(
        model.fields().stream()
            .map(
                field -> {
                  int place = places.get(field.index());
                  Column column = schema.columns().get(place);
                  return new RowKey.Field(
                      place,
                      column,
                      field.own() != null && field.own().equals(column.stored())
                          ? null
                          : requireNonNullElse(field.encoding(), ValueParser.TEXT),
                      field.descending());
                })
            .toList(),
        model.writable());
  }

  /**
   * Of the keys that several tables' spellings call for, for each column the first that is not the
   * plain one.
   */
  static RowKey mostSpelled(List<RowKey> keys) {
    return new RowKey(
        IntStream.range(0, keys.get(0).fields().size())
            .mapToObj(
                i ->
                    keys.stream()
                        .map(key -> key.fields().get(i))
                        .filter(field -> field.type() instanceof UntypedAs)
                        .findFirst()
                        .map(field -> keys.get(0).fields().get(i).withType(field.type()))
                        .orElse(keys.get(0).fields().get(i)))
            .toList(),
        null);
  }

  /** For each column of a key, whether it is text to which the call gives no type. */
  static List<Boolean> untypedText(Schema schema, List<KeyColumn> key) {
    List<RowKey.Field> fields = RowKey.of(schema, key).fields();
    return IntStream.range(0, key.size())
        .mapToObj(
            i -> {
              Column column = fields.get(i).column();
              return key.get(i).type() == null
                  && column.stored() == null
                  && (!column.isTyped() || column.type() == ColumnType.Plain.STRING);
            })
        .toList();
  }

  /** The same buckets, read through the steps that their table has been given since. */
  static Buckets readAs(Buckets buckets, FileTable table) {
    Map<org.apache.hadoop.fs.Path, TableFile> files = new HashMap<>();
    table.files().forEach(file -> files.put(file.data().path(), file));
    return new Buckets(
        buckets.key(),
        buckets.partitioning(),
        buckets.buckets().stream()
            .map(
                bucket ->
                    new Buckets.Bucket(
                        bucket.splits().stream()
                            .map(
                                split ->
                                    new Split(
                                        split.number(),
                                        requireNonNull(files.get(split.file().data().path())),
                                        split.range()))
                            .toList(),
                        bucket.first(),
                        bucket.last()))
            .toList());
  }

  /** The error for a table that must have each key once. */
  static BadDataException repeated(String table, RowKey key, KeyedRecord record) {
    return new BadDataException(
        mark("%s has the key '%s' more than once; choose a --key that tells its rows apart, or keep one with joist sort --unique")
            .formatted(table, key.describe(record.key(new Slice()))));
  }
}
