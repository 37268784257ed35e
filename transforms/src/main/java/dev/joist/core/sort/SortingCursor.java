package dev.joist.core.sort;

import dev.joist.Counting;
import dev.joist.block.BlockCompression;
import dev.joist.core.block.Block;
import dev.joist.core.block.BlockBuilder;
import dev.joist.core.block.KeyedRecord;
import dev.joist.core.block.Memory;
import dev.joist.core.block.RecordCursor;
import java.io.IOException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The records of a cursor in order. It reads them all at its first move, within a task's share of
 * the heap. Closing it closes that cursor.
 */
public final class SortingCursor implements RecordCursor {
  private final RecordCursor input;
  private final Memory memory = Memory.claim();
  private final Sorter sorter;
  private @Nullable RecordCursor sorted;

  public SortingCursor(RecordCursor input, RecordOrder order, BlockCompression compression) {
    this.input = input;
    this.sorter = new Sorter(order, memory::recordBytes, compression, new SortSpace());
  }

  @Override
  public boolean next() throws IOException {
    if (sorted == null) {
      BlockBuilder blocks = new BlockBuilder(Block.FULL_SIZE, sorter::add);
      while (input.next()) {
        blocks.add(input.record());
      }
      blocks.flush();
      Counting.add(PartitionSorter.SPILLED_RUNS, sorter.spilledRuns());
      sorted = sorter.sorted();
    }
    return sorted.next();
  }

  @Override
  public KeyedRecord record() {
    return Objects.requireNonNull(sorted).record();
  }

  @Override
  public void close() throws IOException {
    try (memory;
        sorter) {
      input.close();
    }
  }
}
