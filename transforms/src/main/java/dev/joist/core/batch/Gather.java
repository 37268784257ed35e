package dev.joist.core.batch;

import dev.joist.core.bytes.Slice;
import org.jspecify.annotations.Nullable;

/** Shows a column's values in other rows, in the form that it has. No text is copied. */
public final class Gather {
  private final int[] sources;
  private @Nullable LongVector longs;
  private @Nullable DoubleVector doubles;
  private @Nullable BytesVector bytes;
  private @Nullable DictionaryVector coded;

  /** Row {@code i} shows row {@code sources[i]}. The caller refills that array for each batch. */
  public Gather(int[] sources) {
    this.sources = sources;
  }

  /** The values of some rows, valid until the next call. */
  public Vector of(Vector column, Selection selection) {
    if (column instanceof DictionaryVector from) {
      coded = coded == null ? new DictionaryVector(from.entries()) : coded;
      copy(from.codes(), coded.reset(selection.end(), from.entries()).codes(), selection);
      return coded;
    }
    if (!(column instanceof ArrayVector from)) {
      return new OnDemand(column);
    }
    ArrayVector out = values(from, selection);
    int[] rows = selection.rows();
    for (int i = 0; from.hasNulls() && i < selection.count(); i++) {
      if (from.isNull(sources[rows[i]])) {
        out.setNull(rows[i]);
      }
    }
    return out;
  }

  private ArrayVector values(ArrayVector column, Selection selection) {
    int[] rows = selection.rows();
    if (column instanceof LongVector from) {
      longs = longs == null ? new LongVector(from.type()) : longs;
      long[] to = longs.reset(selection.end()).values();
      for (int i = 0; i < selection.count(); i++) {
        to[rows[i]] = from.values()[sources[rows[i]]];
      }
      return longs;
    }
    if (column instanceof DoubleVector from) {
      doubles = doubles == null ? new DoubleVector(from.type()) : doubles;
      double[] to = doubles.reset(selection.end()).values();
      for (int i = 0; i < selection.count(); i++) {
        to[rows[i]] = from.values()[sources[rows[i]]];
      }
      return doubles;
    }
    BytesVector from = (BytesVector) column;
    bytes = bytes == null ? new BytesVector(from.type()) : bytes;
    bytes.reset(selection.end(), from.array());
    copy(from.starts(), bytes.starts(), selection);
    copy(from.lengths(), bytes.lengths(), selection);
    return bytes;
  }

  private void copy(int[] from, int[] to, Selection selection) {
    int[] rows = selection.rows();
    for (int i = 0; i < selection.count(); i++) {
      to[rows[i]] = from[sources[rows[i]]];
    }
  }

  private final class OnDemand extends Vector {
    private final Vector column;

    OnDemand(Vector column) {
      this.column = column;
    }

    @Override
    public boolean isNull(int row) {
      return column.isNull(sources[row]);
    }

    @Override
    public boolean isAbsent(int row) {
      return column.isAbsent(sources[row]);
    }

    @Override
    public Slice value(int row) {
      return column.value(sources[row]);
    }

    @Override
    public Slice text(int row) {
      return column.text(sources[row]);
    }
  }
}
