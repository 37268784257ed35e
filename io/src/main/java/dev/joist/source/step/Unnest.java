package dev.joist.source.step;

import dev.joist.core.row.ColumnType;
import dev.joist.schema.Column;
import dev.joist.schema.Schema;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/**
 * Gives a row for each element of a list, which takes the list's place. It is the one step that
 * makes new batches, so it has no {@link Worker}: only a {@link SteppedBatches} can do it.
 *
 * @param width the number of columns
 */
public record Unnest(int place, ColumnType element, int width) implements RowStep {
  /** The step for a column whose type is a list. */
  public static Unnest of(Schema schema, int place) {
    ColumnType.ListOf list = (ColumnType.ListOf) schema.columns().get(place).type();
    return new Unnest(place, list.element(), schema.columns().size());
  }

  /** The schema after this step. */
  public Schema after(Schema schema) {
    List<Column> columns = new ArrayList<>(schema.columns());
    columns.set(place, Column.of(columns.get(place).name(), element).withRealNull());
    return schema.derive(columns);
  }

  @Override
  public Worker start() {
    throw new IllegalStateException("Lists are unnested only as a job reads its input");
  }

  @Override
  public BitSet needs(BitSet required) {
    BitSet needed = (BitSet) required.clone();
    needed.set(place);
    return needed;
  }

  @Override
  public int sourceOf(int column) {
    return column == place ? -1 : column;
  }

  /** The other columns are still found only when they are asked for. */
  @Override
  public int computes() {
    return place;
  }

  @Override
  public boolean canFail() {
    return false;
  }

  /** An empty or missing list gives no row. */
  @Override
  public boolean filters() {
    return true;
  }
}
