package dev.joist.plan.operator.join;

import static java.util.Objects.requireNonNull;

import dev.joist.core.block.KeyedRecord;
import dev.joist.core.bytes.Slice;
import dev.joist.core.bytes.Words;
import dev.joist.core.join.JoinedRows;
import dev.joist.core.row.PackedRow;
import dev.joist.core.row.RowEncoder;
import dev.joist.plan.operator.RowComposer;
import dev.joist.schema.Schema;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Follows a {@link RowRecipe} for each row of a join. */
final class RowAssembler implements JoinedRows {
  private final int[] widths;
  private final int[] fills;
  private final boolean[] hasKey;
  private final PackedRow key;
  private final List<RowEncoder> keyFields;
  private final RowComposer.Run out;
  private final Slice value = new Slice();

  RowAssembler(RowRecipe recipe, RowComposer.Run out) {
    this.widths = recipe.columns().stream().mapToInt(List::size).toArray();
    this.fills = recipe.fills().stream().mapToInt(Integer::intValue).toArray();
    this.hasKey = new boolean[widths.length];
    for (int side = 0; side < widths.length; side++) {
      hasKey[side] = !recipe.keys().get(side).isEmpty();
    }
    Schema keyed = recipe.composer().columns().withColumns(recipe.keyColumns());
    this.key = new PackedRow(keyed.types());
    this.keyFields =
        keyed.all().stream()
            .mapToObj(place -> recipe.composer().pieces(keyed, List.of(place)).create())
            .toList();
    this.out = out;
  }

  @Override
  public void add(@Nullable KeyedRecord[] sides) throws IOException {
    for (int side = 0; side < sides.length; side++) {
      KeyedRecord record = sides[side];
      if (record == null && side == 0) {
        fillKey(sides);
      } else if (record == null) {
        out.addAbsent(widths[side]);
      } else if (widths[side] > 0) {
        record.value(value);
        out.add(hasKey[side] ? value.set(value.array(), value.start(), columnsLength()) : value);
      }
    }
    out.end();
  }

  private int columnsLength() {
    return Words.getInt(value.array(), value.end() - Integer.BYTES);
  }

  /** The columns of an absent first side, with the key of the first side that is there. */
  private void fillKey(@Nullable KeyedRecord[] sides) {
    int side = 1;
    while (sides[side] == null) {
      side++;
    }
    requireNonNull(sides[side]).value(value);
    int skipped = columnsLength();
    key.set(
        value.set(
            value.array(), value.start() + skipped, value.length() - skipped - Integer.BYTES));
    for (int place : fills) {
      if (place >= 0) {
        out.add(keyFields.get(place).encode(key));
      } else {
        out.addAbsent(1);
      }
    }
  }
}
