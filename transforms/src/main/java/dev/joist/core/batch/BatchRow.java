package dev.joist.core.batch;

import dev.joist.core.bytes.Slice;
import dev.joist.core.row.ColumnarRow;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One row of a batch whose columns are vectors. */
final class BatchRow extends ColumnarRow {
  private final Batch batch;
  private final List<BatchPacker> packers = new ArrayList<>();
  private @Nullable Vector[] vectors = new Vector[0];
  private boolean used;
  private int row;

  BatchRow(Batch batch) {
    this.batch = batch;
  }

  BatchRow at(int number) {
    row = number;
    return this;
  }

  /** Called when the batch has other rows or columns. */
  void forget() {
    if (used) {
      used = false;
      Arrays.fill(vectors, null);
      packers.forEach(BatchPacker::forget);
    }
  }

  private Vector vector(int column) {
    Vector known = column < vectors.length ? vectors[column] : null;
    return known == null ? find(column) : known;
  }

  private Vector find(int column) {
    if (column >= vectors.length) {
      vectors = Arrays.copyOf(vectors, 2 * column + 1);
    }
    used = true;
    Vector vector = batch.column(column);
    vectors[column] = vector;
    return vector;
  }

  @Override
  public boolean isNull(int column) {
    return vector(column).isNull(row);
  }

  @Override
  public boolean isAbsent(int column) {
    return vector(column).isAbsent(row);
  }

  @Override
  public Slice value(int column) {
    return vector(column).value(row);
  }

  @Override
  public Slice text(int column) {
    return vector(column).text(row);
  }

  @Override
  public boolean holdsLong(int column) {
    Vector vector = vector(column);
    return vector instanceof DictionaryVector coded
        ? coded.entries() instanceof LongVector entries && !entries.isNull(coded.codes()[row])
        : vector instanceof LongVector longs && !longs.isNull(row);
  }

  @Override
  public long longValue(int column) {
    Vector vector = vector(column);
    return vector instanceof DictionaryVector coded
        ? ((LongVector) coded.entries()).values()[coded.codes()[row]]
        : ((LongVector) vector).values()[row];
  }

  @Override
  public @Nullable Slice packed(int[] columns) {
    used = true;
    for (int i = 0; i < packers.size(); i++) {
      if (packers.get(i).packs(columns)) {
        return packers.get(i).packed(row);
      }
    }
    BatchPacker packer = new BatchPacker(batch, columns);
    packers.add(packer);
    return packer.packed(row);
  }
}
