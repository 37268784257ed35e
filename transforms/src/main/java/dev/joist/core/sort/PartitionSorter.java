package dev.joist.core.sort;

import dev.joist.Counting;
import dev.joist.block.BlockCompression;
import dev.joist.core.block.Block;
import dev.joist.core.block.Memory;
import dev.joist.core.block.RecordCursor;
import java.io.IOException;
import java.util.function.Consumer;

/** Sorts one partition after another in the same working space. It is for one thread. */
public final class PartitionSorter {
  /** The counter, in the namespace {@code joist}, of runs that did not fit in memory. */
  static final String SPILLED_RUNS = "spilled-runs";

  /** Reads a sorted partition, whose cursor is valid during the call. */
  @FunctionalInterface
  public interface Reader {
    void read(RecordCursor sorted) throws IOException;
  }

  private final RecordOrder order;
  private final BlockCompression compression;
  private final SortSpace space = new SortSpace();

  public PartitionSorter(RecordOrder order, BlockCompression compression) {
    this.order = order;
    this.compression = compression;
  }

  /** Walks the blocks once, within this task's share of the heap. */
  public void sort(Iterable<Block> blocks, Reader reader) throws IOException {
    sort(blocks, block -> {}, reader);
  }

  /** The same, and shows each block as it passes. */
  void sort(Iterable<Block> blocks, Consumer<Block> seen, Reader reader) throws IOException {
    try (Memory memory = Memory.claim();
        Sorter sorter = new Sorter(order, memory::recordBytes, compression, space)) {
      for (Block block : blocks) {
        sorter.add(block);
        seen.accept(block);
      }
      Counting.add(SPILLED_RUNS, sorter.spilledRuns());
      reader.read(sorter.sorted());
    }
  }
}
