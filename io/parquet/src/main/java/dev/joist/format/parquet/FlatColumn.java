package dev.joist.format.parquet;

import dev.joist.core.batch.Selection;
import dev.joist.core.batch.Vector;
import java.io.IOException;

/** A column that is one leaf, with an entry for each row. */
final class FlatColumn implements ColumnReader {
  /** Rows are decoded one by one if fewer than one in so many are selected. */
  private static final int SPARSE = 16;

  private final LeafReader reader;
  private final LeafVectors vectors;

  FlatColumn(LeafReader reader) {
    this.reader = reader;
    this.vectors = new LeafVectors(reader.leaf);
  }

  @Override
  public void open(RowSpan range, long limit) throws IOException {
    vectors.free();
    reader.open(range, limit);
  }

  @Override
  public int available() throws IOException {
    boolean held = reader.holdsPage();
    int rows = reader.available();
    if (held && !reader.holdsPage()) {
      vectors.free();
    }
    return rows;
  }

  @Override
  public Vector read(int rows, Selection selection) throws IOException {
    int[] places = SPARSE * selection.count() < selection.end() ? selection.rows() : null;
    int count = places == null ? selection.end() : selection.count();
    if (count == 0) {
      reader.batch.clear(new byte[0]);
    } else {
      reader.read(places, count, reader.batch);
    }
    return vectors.of(reader.batch, places, rows);
  }

  @Override
  public Vector readAll(int rows) throws IOException {
    Entries all = new Entries();
    reader.read(null, rows, all);
    all.lookUp();
    return new LeafVectors(reader.leaf).of(all, null, rows);
  }

  @Override
  public void skip(long rows) throws IOException {
    reader.skip(rows);
  }
}
