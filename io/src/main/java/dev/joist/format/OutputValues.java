package dev.joist.format;

import static dev.joist.Wording.mark;

import dev.joist.BadDataException;
import dev.joist.core.bytes.Slice;
import dev.joist.core.expression.Missing;
import dev.joist.core.row.ColumnType;
import dev.joist.core.row.Row;
import dev.joist.schema.Column;
import dev.joist.schema.Projection;
import dev.joist.schema.ValueCaster;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The values of an output's columns, in the types that its format holds. It belongs to one thread.
 */
public final class OutputValues {
  private final List<Column> columns;
  private final int[] sources;
  private final Missing[] missing;
  private final ValueCaster[] casters;

  /** There is a type for each column of the projection. */
  public OutputValues(Projection projection, List<ColumnType> types) {
    columns = projection.columns();
    sources = projection.indexes();
    missing = new Missing[sources.length];
    casters = new ValueCaster[sources.length];
    Arrays.setAll(missing, i -> columns.get(i).missingAt(sources[i]));
    Arrays.setAll(casters, i -> new ValueCaster(columns.get(i), types.get(i)));
  }

  /** The value of an output column, valid until the next call; null if it is missing. */
  public @Nullable Slice get(Row row, int column) {
    return missing[column].test(row) ? null : casters[column].cast(row.value(sources[column]));
  }

  /** The error for a value that the format has refused, which names its column. */
  public BadDataException misfit(int column, BadDataException refusal) {
    return new BadDataException(
        mark("in column %s, %s; choose another type with --types")
            .formatted(Slice.of(columns.get(column).name()).quoted(), refusal.text()),
        refusal);
  }
}
