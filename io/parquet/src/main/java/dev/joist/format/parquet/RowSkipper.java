package dev.joist.format.parquet;

import dev.joist.core.bytes.Slice;
import dev.joist.format.Needs;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds the rows that a reader can pass over because a bound rules them out: row groups by their
 * statistics and Bloom filters, and pages by their index. A bound is asked about each row group and
 * page when the reader gets there, so it may tighten meanwhile.
 */
final class RowSkipper {
  private final Footer footer;
  private final PageSource source;
  private final List<Cursor> cursors = new ArrayList<>();

  RowSkipper(Footer footer, PageSource source) {
    this.footer = footer;
    this.source = source;
  }

  void add(Needs.Bound bound) {
    SchemaNode node = footer.schema().nodes().get(bound.column());
    if (node.isLeaf()) {
      cursors.add(new Cursor(node.first(), bound));
    }
  }

  /**
   * The first row of a group, from {@code from} on, that could pass all bounds; {@code to} if there
   * is none before that. Calls for one group must not go back.
   */
  long firstCandidate(RowGroupInfo group, long from, long to) throws IOException {
    // The footer is at hand, so all statistics come before anything that must be read.
    for (Cursor cursor : cursors) {
      if (!cursor.enter(group)) {
        return to;
      }
    }
    long row = from;
    for (int i = 0, agreed = 0; agreed < cursors.size() && row < to; i = (i + 1) % cursors.size()) {
      long next = cursors.get(i).firstCandidate(group, row);
      agreed = next == row ? agreed + 1 : 1;
      row = next;
    }
    return Math.min(row, to);
  }

  /** One bound on its way through the file. */
  private final class Cursor {
    private final Leaf leaf;
    private final Needs.Bound bound;
    private final StatisticsFilter statistics;
    private @Nullable RowGroupInfo entered;
    private boolean groupMayPass;
    private boolean hasLookedInside;
    private @Nullable PageIndex index;
    private int page;

    /** The rows before this one are in pages that have been found to be candidates. */
    private long passedUpTo;

    Cursor(Leaf leaf, Needs.Bound bound) {
      this.leaf = leaf;
      this.bound = bound;
      this.statistics = new StatisticsFilter(footer, leaf, bound);
    }

    /** Whether what is known of a group leaves any of its rows. */
    boolean enter(RowGroupInfo group) {
      if (entered == null || entered.firstRow() != group.firstRow()) {
        entered = group;
        groupMayPass = statistics.mayPass(group);
        hasLookedInside = false;
        page = 0;
        passedUpTo = 0;
      }
      return groupMayPass;
    }

    long firstCandidate(RowGroupInfo group, long from) throws IOException {
      if (!hasLookedInside) {
        hasLookedInside = true;
        lookInside(group);
      }
      if (!groupMayPass) {
        return group.rows();
      }
      if (index == null || from < passedUpTo) {
        return from;
      }
      while (page < index.pages()
          && (index.end(page) <= from || !statistics.mayPass(index, page))) {
        page++;
      }
      if (page == index.pages()) {
        return group.rows();
      }
      passedUpTo = index.end(page);
      return Math.max(from, index.start(page));
    }

    private void lookInside(RowGroupInfo group) throws IOException {
      index = null;
      if (!source.hasWholeFile()) {
        return;
      }
      try {
        List<Slice> values = statistics.isSound() ? bound.values() : null;
        groupMayPass = values == null || BloomFilters.mayHold(source, group, leaf, values);
        if (groupMayPass && statistics.isOrdered()) {
          index = PageIndex.read(source, group, leaf);
        }
      } catch (UnreadableParquet e) {
        throw e.inColumn(leaf.name());
      }
    }
  }
}
