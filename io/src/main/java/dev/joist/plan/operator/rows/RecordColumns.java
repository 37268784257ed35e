package dev.joist.plan.operator.rows;

import dev.joist.core.expression.Missing;
import dev.joist.core.row.Row;
import dev.joist.schema.Column;
import dev.joist.schema.Schema;
import dev.joist.schema.ValueCaster;
import dev.joist.source.step.Retype;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The columns that a record's components name, as {@code storeId} names {@code storeId} or {@code
 * store_id}.
 *
 * @param places for each component, its column's place in the schema
 */
record RecordColumns<R>(Class<R> type, Schema schema, List<Integer> places)
    implements Serializable {
  /** Refuses a component that names no column, or whose type its column's values cannot take. */
  static <R> RecordColumns<R> of(Class<R> type, Schema schema) {
    List<Integer> places =
        RecordType.of(type).schema().getFieldNames().stream()
            .map(
                name ->
                    schema
                        .find(name)
                        .orElseGet(
                            () ->
                                schema.find(snakeCase(name)).orElseGet(() -> schema.indexOf(name))))
            .toList();
    RecordColumns<R> columns = new RecordColumns<>(type, schema, places);
    for (int i = 0; i < places.size(); i++) {
      Retype.of(schema, Map.of(places.get(i), columns.components().get(i).type()));
    }
    return columns;
  }

  /** The names that its columns may have. */
  static List<String> references(Class<?> type) {
    return RecordType.of(type).schema().getFieldNames().stream()
        .map(RecordColumns::snakeCase)
        .toList();
  }

  private static String snakeCase(String name) {
    return name.replaceAll("(?<=[\\p{Ll}\\d])(?=\\p{Lu})", "_");
  }

  /** The record's components as columns. */
  List<Column> components() {
    return BeamTypes.columns(RecordType.of(type).schema());
  }

  BitSet and(BitSet required) {
    BitSet needed = (BitSet) required.clone();
    places.forEach(needed::set);
    return needed;
  }

  /** Makes the record of each row, for one thread. One that does not fit is a bad row. */
  Function<Row, R> reader() {
    RecordType<R> records = RecordType.of(type);
    List<Function<Row, @Nullable Object>> fields = new ArrayList<>();
    for (Column component : components()) {
      int place = places.get(fields.size());
      Column column = schema.columns().get(place);
      Missing missing = column.missingAt(place);
      ValueCaster caster = new ValueCaster(column, component.type());
      var field = records.schema().getField(fields.size()).getType();
      fields.add(
          row ->
              missing.test(row)
                  ? null
                  : BeamValues.unpack(component.type(), field, caster.cast(row.value(place))));
    }
    return row -> records.create(component -> fields.get(component).apply(row));
  }
}
