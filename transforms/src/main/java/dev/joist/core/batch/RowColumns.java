package dev.joist.core.batch;

import dev.joist.core.bytes.Slice;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Columns of rows that stay as they were read. A value is found when it is asked for. */
public abstract class RowColumns implements Columns {
  private @Nullable Vector[] vectors = new Vector[0];

  @Override
  public Vector column(int column) {
    if (column >= vectors.length) {
      vectors = Arrays.copyOf(vectors, 2 * column + 1);
    }
    Vector vector = vectors[column];
    if (vector == null) {
      vector = new Field(column);
      vectors[column] = vector;
    }
    return vector;
  }

  private final class Field extends Vector {
    private final int column;

    Field(int column) {
      this.column = column;
    }

    @Override
    public boolean isNull(int row) {
      return row(row).isNull(column);
    }

    @Override
    public boolean isAbsent(int row) {
      return row(row).isAbsent(column);
    }

    @Override
    public Slice value(int row) {
      return row(row).value(column);
    }

    @Override
    public Slice text(int row) {
      return row(row).text(column);
    }
  }
}
