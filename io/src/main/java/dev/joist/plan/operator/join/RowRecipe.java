package dev.joist.plan.operator.join;

import dev.joist.core.bytes.ByteSink;
import dev.joist.core.expression.Missing;
import dev.joist.core.row.Packed;
import dev.joist.core.row.RowEncoder;
import dev.joist.plan.operator.RowComposer;
import dev.joist.schema.Column;
import dev.joist.schema.Schema;
import dev.joist.schema.ValueCaster;
import java.io.Serializable;
import java.util.List;
import java.util.stream.IntStream;

/**
 * How a joined row is put together. Each side sends only the columns that the output needs, as one
 * piece of a {@link RowComposer}.
 *
 * <pre>
 * value of a record:            its side's columns
 * if it may fill in the key:    its side's columns | its key's columns, packed | int length of the first
 * </pre>
 *
 * @param columns for each side, the columns that it sends
 * @param keys for each side, its key's columns if it may have to fill them in; else none
 * @param fills for each column that the first side sends, its place in the key, or -1
 */
record RowRecipe(
    RowComposer composer,
    List<Schema> sides,
    List<List<Integer>> columns,
    List<List<Integer>> keys,
    List<Integer> fills)
    implements Serializable {
  private static int[] array(List<Integer> indexes) {
    return indexes.stream().mapToInt(Integer::intValue).toArray();
  }

  /** The encoder of the values of one side's records. */
  RowEncoder values(int side) {
    RowEncoder own = composer.pieces(sides.get(side), columns.get(side)).create();
    if (keys.get(side).isEmpty()) {
      return own;
    }
    ByteSink value = new ByteSink();
    int[] key = array(keys.get(side));
    boolean[] filled = new boolean[key.length];
    fills.stream().filter(place -> place >= 0).forEach(place -> filled[place] = true);
    Missing[] missing =
        IntStream.of(key)
            .mapToObj(
                column ->
                    sides
                        .get(side)
                        .columns()
                        .get(column)
                        .withOnlyNulls(List.of())
                        .missingAt(column))
            .toArray(Missing[]::new);
    ValueCaster[] casts =
        IntStream.range(0, key.length)
            .mapToObj(place -> caster(side, place))
            .toArray(ValueCaster[]::new);
    return row -> {
      value.clear();
      value.write(own.encode(row));
      int length = value.size();
      for (int place = 0; place < key.length; place++) {
        if (!filled[place] || missing[place].test(row)) {
          Packed.writeNull(value);
        } else {
          Packed.writeField(casts[place].cast(row.value(key[place])), value);
        }
      }
      value.writeInt(length);
      return value.slice();
    };
  }

  /** A key that is filled in takes the type of the first side's column. */
  private ValueCaster caster(int side, int place) {
    Column own = sides.get(side).columns().get(keys.get(side).get(place));
    return new ValueCaster(
        own, fills.contains(place) ? keyColumns().get(place).type() : own.type());
  }

  /** The columns of the key that a further side sends, as the joined row has them. */
  List<Column> keyColumns() {
    return IntStream.range(0, keys.get(1).size())
        .mapToObj(
            place ->
                fills.contains(place)
                    ? composer.columns().columns().get(fills.indexOf(place))
                    : Column.of(""))
        .toList();
  }
}
