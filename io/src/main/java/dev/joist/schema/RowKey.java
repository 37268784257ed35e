package dev.joist.schema;

import static dev.joist.Wording.mark;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.joist.BadDataException;
import dev.joist.UsageException;
import dev.joist.core.bytes.ByteSink;
import dev.joist.core.bytes.Slice;
import dev.joist.core.key.KeyOrder;
import dev.joist.core.key.KeyParser;
import dev.joist.core.key.KeyReader;
import dev.joist.core.key.ValueParser;
import dev.joist.core.row.ColumnType;
import dev.joist.core.row.ValueKeys;
import dev.joist.core.sort.RecordOrder;
import dev.joist.writable.WritableType;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * How rows of one schema give a key.
 *
 * @param writable null for the fields end to end. Otherwise the key is one value of this class, in
 *     Hadoop's order for it: the fields' text, joined as a CSV row.
 */
public record RowKey(List<Field> fields, @Nullable WritableType writable) implements Serializable {
  /** No key: all rows are alike. */
  public static final RowKey NONE = new RowKey(List.of(), null);

  /**
   * One column of the key.
   *
   * @param type null for a Writable in its own order
   * @param mayBeTimes whether it is text only by default, and is to be ordered by time if all its
   *     values are ISO times
   */
  public record Field(
      int index, Column column, @Nullable KeyParser type, boolean descending, boolean mayBeTimes)
      implements Serializable {
    public Field(int index, Column column, @Nullable KeyParser type, boolean descending) {
      this(index, column, type, descending, false);
    }

    /** The Writable whose own order this field has, if it has one's. */
    public @Nullable WritableType own() {
      return type == null ? column.stored() : null;
    }

    /** The type whose encoding this field has; null for a user's own Writable. */
    public @Nullable KeyParser encoding() {
      WritableType own = own();
      return own == null ? type : own.keyParser();
    }

    /** Whether numbers or dates go by value, and all else as text. */
    public boolean isUntyped() {
      return type == ValueParser.UNTYPED || type instanceof UntypedAs;
    }

    private String encodingWord() {
      KeyParser parser = encoding();
      return (parser == null
              ? requireNonNull(own()).className()
              : parser instanceof RetiredType ? parser.word() : KeyTypes.stored(parser))
          + (descending ? ":desc" : "");
    }

    public Field withType(@Nullable KeyParser newType) {
      return new Field(index, column, newType, descending);
    }

    KeyColumn written() {
      return new KeyColumn(column.name(), type, descending);
    }
  }

  public RowKey {
    fields = List.copyOf(fields);
  }

  /** Finds the columns, and gives those without a type the one that they have by default. */
  public static RowKey of(Schema schema, List<KeyColumn> key) {
    List<Field> fields = new ArrayList<>();
    ColumnNames names = new ColumnNames(schema);
    for (KeyColumn part : key) {
      int index = names.indexOf(part.column());
      Column column = schema.columns().get(index);
      KeyParser type = part.type();
      if (type == null && column.stored() == null) {
        type =
            schema.format().ordersAsText(index) && !column.isTyped()
                ? ValueParser.TEXT
                : ownOrder(column);
      }
      Field field =
          new Field(
              index,
              column,
              type,
              part.descending(),
              part.type() == null && mayHoldTimes(schema, column));
      check(schema, field, key.size());
      fields.add(field);
    }
    return new RowKey(fields, null);
  }

  /** Whether a column is strings in JSON, which has no other way to hold a time. */
  public static boolean mayHoldTimes(Schema schema, Column column) {
    return column.type() == ColumnType.Plain.STRING && schema.format().holdsTimesAsStrings();
  }

  private static KeyParser ownOrder(Column column) {
    KeyParser parser = ValueKeys.parserOf(column.type());
    if (parser == null) {
      throw new UsageException(
          "column '%s' is a %s, which has no order; name one of its fields, or use %1$s:text"
              .formatted(column.name(), column.type()));
    }
    return parser;
  }

  /** The places of its columns. */
  public BitSet columns() {
    BitSet places = new BitSet();
    fields.forEach(field -> places.set(field.index()));
    return places;
  }

  private static void check(Schema schema, Field field, int fields) {
    WritableType stored = field.column().stored();
    if (stored != null && !stored.isPresent()) {
      throw new BadDataException(
          mark("%s: ordering or matching its %s needs the class %s; give its jar with --classpath")
              .formatted(schema.name(), field.column().name(), stored.className()));
    }
    if (stored != null && field.encoding() == null && fields > 1) {
      throw new UsageException(
          "%s has only its own comparator, so it must be the whole key; or use %s:text"
              .formatted(stored.className(), field.column().name()));
    }
  }

  /** Whether it is a stored key that finds other values equal than any key does today. */
  public boolean isRetired() {
    boolean hadoopsDouble = writable != null && writable.keyParser() == ValueParser.SIGNED_DOUBLE;
    return !canEncode()
        || (!hadoopsDouble
            && fields.stream().anyMatch(field -> field.type() == ValueParser.SIGNED_DOUBLE));
  }

  /** False for the key of a dataset that can only be read whole. */
  public boolean canEncode() {
    return fields.stream().noneMatch(field -> field.type() instanceof RetiredType);
  }

  /** This key as one Writable. */
  public RowKey as(WritableType type) {
    return new RowKey(fields, type);
  }

  /** The Writable whose ascending order, as Hadoop has it, is the order of this key. */
  public @Nullable WritableType hadoopType() {
    if (fields.stream().anyMatch(Field::descending)) {
      return null;
    }
    return writable != null || fields.size() != 1 ? writable : fields.get(0).own();
  }

  public RecordOrder order() {
    WritableType type = writable != null || fields.isEmpty() ? writable : fields.get(0).own();
    if (type == null || type.order() == KeyOrder.BYTES) {
      return RecordOrder.BYTES;
    }
    KeyOrder ascending = type.order();
    return new RecordOrder(
        fields.get(0).descending()
            ? (one, oneStart, oneLength, other, otherStart, otherLength) ->
                ascending.compare(other, otherStart, otherLength, one, oneStart, oneLength)
            : ascending);
  }

  public List<KeyColumn> written() {
    return fields.stream().map(Field::written).toList();
  }

  /** Words that are equal for two keys exactly when they give equal values the same bytes. */
  public String encoding() {
    boolean plain =
        writable == null
            || (fields.size() == 1
                && Objects.equals(fields.get(0).encoding(), writable.keyParser()));
    return fields.stream().map(Field::encodingWord).collect(joining(","))
        + (plain ? "" : " as " + requireNonNull(writable).className());
  }

  /** An encoder for one thread. */
  public RowKeyEncoder encoder() {
    return new RowKeyEncoder(this);
  }

  /** An encoded key, or the start of one, as a CSV row for a person to read. */
  public String describe(Slice encoded) {
    ByteSink text = new ByteSink();
    WritableType whole = hadoopType();
    if (whole != null || !order().isBytes()) {
      WritableType type = whole != null ? whole : requireNonNull(fields.get(0).own());
      ByteSink serialized = new ByteSink();
      type.fromKey(encoded, serialized);
      type.toText(serialized.slice(), text);
    } else {
      join(encoded, text);
    }
    return text.slice().toString();
  }

  /** Writes fields that were encoded end to end as one CSV row; a lone field is never quoted. */
  void join(Slice encoded, ByteSink out) {
    KeyReader reader = new KeyReader().reset(encoded);
    for (int i = 0; i < fields.size() && reader.hasMore(); i++) {
      Field field = fields.get(i);
      Slice text =
          Slice.of(read(field.descending() ? reader.descending() : reader.ascending(), field));
      if (fields.size() == 1) {
        out.write(text);
        continue;
      }
      if (i > 0) {
        out.write(',');
      }
      CsvField.write(text, out);
    }
  }

  private static byte[] read(KeyReader reader, Field field) {
    if (reader.skipMissing()) {
      return new byte[0];
    }
    KeyParser type = requireNonNull(field.encoding());
    if (type instanceof UntypedAs && !reader.atBytes()) {
      reader.readText(type);
    }
    return reader.atBytes() ? reader.readBytes().toArray() : reader.readText(type).getBytes(UTF_8);
  }
}
