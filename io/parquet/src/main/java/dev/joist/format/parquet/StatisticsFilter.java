package dev.joist.format.parquet;

import dev.joist.core.bytes.ByteSink;
import dev.joist.core.bytes.Slice;
import dev.joist.format.Needs;
import java.nio.ByteBuffer;
import java.util.List;
import org.apache.parquet.format.ColumnIndex;
import org.apache.parquet.format.ColumnOrder;
import org.apache.parquet.format.Statistics;
import org.jspecify.annotations.Nullable;

/**
 * Holds a bound against the statistics of a flat leaf's chunks and pages, where those are known to
 * be in the column's own order.
 */
final class StatisticsFilter {
  private final Leaf leaf;
  private final Needs.Bound bound;
  private final boolean ordered;
  private final boolean sound;

  StatisticsFilter(Footer footer, Leaf leaf, Needs.Bound bound) {
    List<ColumnOrder> orders = footer.metadata().column_orders;
    this.leaf = leaf;
    this.bound = bound;
    this.ordered =
        orders != null
            && orders.size() == footer.schema().leaves().size()
            && orders.get(leaf.ordinal()).isSetTYPE_ORDER();
    // Writers have compared decimals in bytes wrongly.
    this.sound =
        switch (leaf.representation()) {
          case SIGNED -> !footer.provenance().calendar(leaf).legacy();
          case UNSIGNED_32, UNSIGNED_64, TEXT, BYTES, UUID_BYTES -> true;
          default -> false;
        };
  }

  /** Whether each value has one stored form, which all writers treat alike. */
  boolean isSound() {
    return sound;
  }

  /** Whether the file also says that its bounds are in the order of the leaf's type. */
  boolean isOrdered() {
    return sound && ordered;
  }

  /** Whether any row of a group could pass. */
  boolean mayPass(RowGroupInfo group) {
    Statistics statistics = group.chunk(leaf).statistics;
    if (statistics == null) {
      return true;
    }
    if (leaf.definition() > 0
        && statistics.isSetNull_count()
        && statistics.null_count == group.rows()) {
      return false;
    }
    if (isOrdered() && statistics.isSetMin_value()) {
      return mayHold(statistics.min_value, statistics.max_value);
    }
    // The old fields are signed, whatever the type.
    return !sound
        || leaf.representation() != Representation.SIGNED
        || mayHold(statistics.min, statistics.max);
  }

  /** Whether any row of a page could pass, if the leaf {@link #isOrdered}. */
  boolean mayPass(PageIndex index, int page) {
    ColumnIndex bounds = index.bounds();
    if (bounds.null_pages.get(page)) {
      // Some writers call every page null of which they kept no statistics.
      return !bounds.isSetNull_counts()
          || bounds.null_counts.get(page) != index.end(page) - index.start(page);
    }
    return mayHold(bounds.min_values.get(page), bounds.max_values.get(page));
  }

  private boolean mayHold(@Nullable ByteBuffer min, @Nullable ByteBuffer max) {
    Slice least = packed(min);
    Slice most = packed(max);
    return least == null || most == null || bound.mayHold(least, most);
  }

  private @Nullable Slice packed(@Nullable ByteBuffer stored) {
    if (stored == null || (leaf.width() > 0 && stored.remaining() != leaf.width())) {
      return null;
    }
    int length = stored.remaining();
    Slice bytes = new Slice().set(new byte[length + LittleEndian.SLACK], 0, length);
    stored.get(stored.position(), bytes.array(), 0, length);
    if (leaf.width() == 0) {
      return bytes;
    }

    Values values = new Values();
    new PlainValuesDecoder(leaf).reset(bytes).read(values, 1);
    new ValueDecoder(leaf, CalendarRebase.PLAIN).decode(values, new ByteSink(0));
    ByteSink out = new ByteSink();
    ValueDecoder.put(leaf, values, 0, out);
    return out.slice();
  }
}
