package dev.joist.format.parquet;

import dev.joist.core.bytes.ByteSink;
import dev.joist.core.bytes.Slice;
import dev.joist.format.Needs;
import java.nio.ByteBuffer;
import java.util.List;
import org.apache.parquet.format.ColumnOrder;
import org.apache.parquet.format.Statistics;
import org.jspecify.annotations.Nullable;

/**
 * Rules out row groups by their statistics, where those are known to be in the column's own order.
 */
final class Pruning {
  private Pruning() {}

  /** Whether any row of a group could pass all the bounds. */
  static boolean mayPass(Footer footer, Group group, List<Needs.Bound> bounds) {
    return bounds.stream().allMatch(bound -> mayPass(footer, group, bound));
  }

  private static boolean mayPass(Footer footer, Group group, Needs.Bound bound) {
    Shape shape = footer.schema().shapes().get(bound.column());
    Leaf leaf = shape.first();
    Statistics statistics = group.chunk(leaf).statistics;
    if (!shape.isLeaf() || statistics == null) {
      return true;
    }
    if (shape.optional() && statistics.isSetNull_count() && statistics.null_count == group.rows()) {
      return false;
    }
    List<ColumnOrder> orders = footer.metadata().column_orders;
    boolean ordered =
        orders != null
            && orders.size() == footer.schema().leaves().size()
            && orders.get(leaf.ordinal()).isSetTYPE_ORDER();
    // Writers have compared decimals in bytes wrongly. The old fields are signed, whatever the
    // type.
    boolean sound =
        switch (leaf.form()) {
          case SIGNED -> !footer.provenance().calendar(leaf).legacy();
          case UNSIGNED_32, UNSIGNED_64, TEXT, BYTES, UUID_BYTES -> ordered;
          default -> false;
        };
    boolean old = leaf.form() == Form.SIGNED && !(ordered && statistics.isSetMin_value());
    Slice least = sound ? packed(leaf, old ? statistics.min : statistics.min_value) : null;
    Slice most = sound ? packed(leaf, old ? statistics.max : statistics.max_value) : null;
    return least == null || most == null || bound.mayHold(least, most);
  }

  private static @Nullable Slice packed(Leaf leaf, @Nullable ByteBuffer stored) {
    if (stored == null || (leaf.width() > 0 && stored.remaining() != leaf.width())) {
      return null;
    }
    int length = stored.remaining();
    Slice bytes = new Slice().set(new byte[length + Little.SLACK], 0, length);
    stored.get(stored.position(), bytes.array(), 0, length);
    if (leaf.width() == 0) {
      return bytes;
    }
    Values values = new Values();
    new PlainDecoder(leaf).reset(bytes).read(values, 1);
    new ValueDecoder(leaf, Calendar.PLAIN).decode(values);
    ByteSink out = new ByteSink();
    ValueDecoder.put(leaf.form(), values, 0, out);
    return out.slice();
  }
}
