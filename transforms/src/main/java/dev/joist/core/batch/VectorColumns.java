package dev.joist.core.batch;

import dev.joist.BadDataException;
import dev.joist.core.row.Row;
import java.io.IOException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Columns that are vectors, each of which is loaded when it is first used. */
public class VectorColumns implements Columns {
  /** Decodes columns. */
  @FunctionalInterface
  public interface Loader {
    /**
     * A column of the current batch, right for at least the rows that are selected now. It is
     * called at most once for each column and batch. What it throws ends the scan, and is no bad
     * row.
     */
    Vector load(int column) throws IOException;
  }

  private final @Nullable Vector[] loaded;
  private final Loader loader;
  private final VectorRow view = new VectorRow(this);

  public VectorColumns(int width, Loader loader) {
    this.loaded = new Vector[width];
    this.loader = loader;
  }

  /** Columns that are these vectors in every batch. */
  public VectorColumns(Vector... vectors) {
    this(vectors.length, column -> vectors[column]);
  }

  /** Forgets what was loaded, for the next batch. */
  public final VectorColumns clear() {
    Arrays.fill(loaded, null);
    return this;
  }

  @Override
  public final Vector column(int column) {
    Vector vector = loaded[column];
    return vector == null ? load(column) : vector;
  }

  private Vector load(int column) {
    try {
      Vector vector = loader.load(column);
      loaded[column] = vector;
      return vector;
    } catch (IOException | BadDataException e) {
      throw new UnreadableColumnException(e);
    }
  }

  @Override
  public Row row(int row) {
    return view.at(row);
  }

  @Override
  public boolean isColumnar() {
    return true;
  }
}
