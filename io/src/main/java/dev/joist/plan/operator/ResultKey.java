package dev.joist.plan.operator;

import static java.util.Objects.requireNonNullElse;

import dev.joist.core.key.KeyParser;
import dev.joist.core.key.ValueParser;
import dev.joist.core.row.ColumnType;
import dev.joist.core.row.Moment;
import dev.joist.core.row.ValueKeys;
import dev.joist.format.Partitioning;
import dev.joist.format.RowFormat;
import dev.joist.plan.physical.Sink;
import dev.joist.schema.RowKey;
import dev.joist.schema.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.IntUnaryOperator;

/**
 * The key of an operator's records, and the format of its rows, which hold that key's columns in
 * other places.
 *
 * @param records on the input's columns; it gives the bytes that the format's manifest promises
 */
public record ResultKey(RowKey records, RowFormat format) {
  /** A key in the result's columns, where no Writable is left. */
  public static RowKey moved(RowKey key, IntUnaryOperator places, Schema result) {
    return new RowKey(
        key.fields().stream()
            .map(
                field -> {
                  int place = places.applyAsInt(field.index());
                  return new RowKey.Field(
                      place,
                      result.columns().get(place),
                      requireNonNullElse(field.encoding(), ValueParser.TEXT),
                      field.descending());
                })
            .toList(),
        null);
  }

  /**
   * For rows that will be in the order of {@code key}, whose columns are those of {@code moved}
   * there.
   */
  public static ResultKey sorted(RowKey key, RowKey moved, Sink sink) {
    RowKey written = sink.sortKey(moved);
    if (!key.order().isBytes()) {
      return new ResultKey(key, sink.rows(written, Partitioning.NONE));
    }
    List<RowKey.Field> fields = new ArrayList<>();
    for (RowKey.Field field : key.fields()) {
      KeyParser type = written.fields().get(fields.size()).type();
      fields.add(Objects.equals(type, field.type()) ? field : field.withType(type));
    }
    return new ResultKey(
        new RowKey(fields, written.writable()), sink.rows(written, Partitioning.RANGE));
  }

  /** Whether the values that a key's field finds equal are the same in every way. */
  public static boolean isExact(RowKey.Field field) {
    ColumnType type = field.column().type();
    KeyParser own = ValueKeys.parserOf(type);
    KeyParser used = field.type();
    return (ColumnType.isFixedPoint(type)
            || Moment.isTemporal(type)
            || type == ColumnType.Plain.STRING
            || type == ColumnType.Plain.BOOLEAN)
        && own != null
        && used != null
        && own.word().equals(used.word());
  }
}
