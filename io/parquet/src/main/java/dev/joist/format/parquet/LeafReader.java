package dev.joist.format.parquet;

import static java.util.Objects.requireNonNull;

import dev.joist.core.bytes.ByteSink;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Gives a leaf's entries a batch at a time. An entry is two levels and, if the definition level is
 * the leaf's own, a value.
 *
 * <p>Entries come straight from their page while the {@link PageBudget} has room for it. If it has
 * none, the rest of the stretch is decoded into {@link SpilledEntries} and the page is dropped.
 */
final class LeafReader {
  private static final int SPILL_BATCH = 1 << 10;

  final Leaf leaf;

  /** The packed values of the latest batch. */
  final Values values = new Values();

  /** Its definition levels, unless all entries have values. */
  final Ints definitions = new Ints();

  /** Its repetition levels, if the leaf repeats. */
  final Ints repetitions = new Ints();

  private final Source source;
  private final Calendar calendar;
  private final List<ByteSink> buffers;
  private final PageBudget budget;
  private @Nullable ChunkReader chunk;
  private @Nullable SpilledEntries spilled;

  /** The entries of the stretch that are yet to be read. Of a leaf that repeats, its rows. */
  private long left;

  /**
   * What the leaves of one reader share.
   *
   * @param shareBytes what each may hold whatever the budget: its read-ahead, or a spilled slab
   */
  record Source(Stored stored, Depth depth, Buffers buffers, Spill spill, int shareBytes) {}

  LeafReader(Leaf leaf, Calendar calendar, Source source) {
    this.leaf = leaf;
    this.calendar = calendar;
    this.source = source;
    this.buffers =
        List.of(source.buffers().take(), source.buffers().take(), source.buffers().take());
    this.budget = new PageBudget(source.shareBytes());
  }

  /** Moves to the start of a stretch, whose pages may reach up to {@code limit} in the file. */
  void open(Stretch stretch, long limit) throws IOException {
    if (chunk == null) {
      Pages pages = new Pages(source.stored(), source.shareBytes(), buffers.get(0));
      chunk =
          new ChunkReader(
              this, calendar, pages, buffers.get(1), buffers.get(2), source.depth(), budget);
    }
    spilled = null;
    left = stretch.rows();
    try {
      chunk.open(stretch, limit);
      available();
    } finally {
      budget.endTurn();
    }
  }

  /** The most entries that the next batch can have; zero at the end of the chunk. */
  int available() throws IOException {
    if (chunk != null) {
      try {
        int entries = chunk.available();
        if (!budget.isExceeded()) {
          return entries;
        }
        spill(chunk);
      } finally {
        budget.endTurn();
      }
    }
    return requireNonNull(spilled).available();
  }

  /** Decodes so many entries, which must be {@link #available}. */
  void read(int entries) {
    if (chunk == null) {
      requireNonNull(spilled).read(entries);
    } else {
      chunk.read(entries);
      left -= leaf.repetition() == 0 ? entries : rowsStarted(entries);
    }
  }

  private int rowsStarted(int entries) {
    int rows = 0;
    for (int i = 0; i < entries; i++) {
      rows += repetitions.array[i] == 0 ? 1 : 0;
    }
    return rows;
  }

  private void spill(ChunkReader pages) throws IOException {
    SpilledEntries rest = new SpilledEntries(this, source.spill(), source.shareBytes());
    // The last row of a leaf that repeats is whole only once another has started.
    boolean repeats = leaf.repetition() > 0;
    while ((left > 0 || (repeats && left == 0)) && pages.available() > 0) {
      int entries =
          (int) Math.min(pages.available(), repeats ? SPILL_BATCH : Math.min(left, SPILL_BATCH));
      read(entries);
      rest.addBatch(entries);
    }
    rest.finish();
    spilled = rest;
    chunk = null;
    values.array = new byte[0];
    values.words = new long[0];
    buffers.forEach(ByteSink::free);
    budget.release();
  }

  /** Gives back its part of the budget. */
  void close() {
    budget.release();
  }
}
