package dev.joist.format.parquet;

import dev.joist.core.bytes.Slice;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.apache.parquet.format.BoundaryOrder;
import org.apache.parquet.format.ColumnIndex;
import org.apache.parquet.format.Statistics;
import org.jspecify.annotations.Nullable;

/** The statistics and the column index of one chunk, made from those of its pages. */
final class ChunkStatistics {
  private final MinMax minMax;
  private final ColumnIndex index =
      new ColumnIndex(
          new ArrayList<>(), new ArrayList<>(), new ArrayList<>(), BoundaryOrder.UNORDERED);
  private final List<MinMax.Bounds> pages = new ArrayList<>();
  private boolean bounded = true;
  private long nulls;

  ChunkStatistics(MinMax minMax) {
    this.minMax = minMax;
  }

  /** Adds a page, whose values {@link MinMax} has taken in. */
  void addPage(int entries, int values) {
    MinMax.Bounds bounds = values == 0 ? null : minMax.take();
    bounded &= values == 0 || bounds != null;
    nulls += entries - values;
    index.addToNull_pages(values == 0);
    index.addToNull_counts(entries - (long) values);
    index.addToMin_values(bounds == null ? ByteBuffer.allocate(0) : minMax.stored(bounds.least()));
    index.addToMax_values(bounds == null ? ByteBuffer.allocate(0) : minMax.stored(bounds.most()));
    if (bounds != null) {
      pages.add(bounds);
    }
  }

  Statistics statistics() {
    Statistics statistics = new Statistics().setNull_count(nulls);
    if (bounded && !pages.isEmpty()) {
      Slice least = pages.get(0).least();
      Slice most = pages.get(0).most();
      for (MinMax.Bounds page : pages) {
        least = page.least().compare(least) < 0 ? page.least() : least;
        most = page.most().compare(most) > 0 ? page.most() : most;
      }
      statistics.setMin_value(minMax.stored(least)).setMax_value(minMax.stored(most));
    }
    return statistics;
  }

  /** Null unless every page with values has bounds. */
  @Nullable ColumnIndex columnIndex() {
    boolean ascends = true;
    boolean descends = true;
    for (int i = 1; i < pages.size(); i++) {
      int least = pages.get(i).least().compare(pages.get(i - 1).least());
      int most = pages.get(i).most().compare(pages.get(i - 1).most());
      ascends &= least >= 0 && most >= 0;
      descends &= least <= 0 && most <= 0;
    }
    index.setBoundary_order(
        ascends
            ? BoundaryOrder.ASCENDING
            : descends ? BoundaryOrder.DESCENDING : BoundaryOrder.UNORDERED);
    return bounded ? index : null;
  }
}
