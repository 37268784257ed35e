package dev.joist.format.parquet;

import dev.joist.core.block.Memory;

/** When a row group is full. */
enum RowGroupSize {
  /** Large groups compress best, and have the least overhead. */
  FOR_SCANS(1 << 19, 128 << 20, 32 << 10),
  /** A lookup decodes its group from the start. */
  FOR_LOOKUPS(1 << 15, 2 << 20, 8 << 10);

  private static final long MAX_HELD_BYTES = 64 << 20;

  private final int maxRows;
  private final int maxPackedBytes;
  private final int leastChunkBytes;

  RowGroupSize(int maxRows, int maxPackedBytes, int leastChunkBytes) {
    this.maxRows = maxRows;
    this.maxPackedBytes = maxPackedBytes;
    this.leastChunkBytes = leastChunkBytes;
  }

  /** What a writer may hold of its open group. */
  static long heldLimit() {
    return Math.min(MAX_HELD_BYTES, Memory.bufferBytes());
  }

  /**
   * A group ends rather than pass the {@link #heldLimit}, unless its chunks would be tiny. The
   * footer describes every chunk, and is held whole by the writer and by each reader.
   */
  boolean isFull(int rows, int leaves, long packedBytes, long heldBytes) {
    long leastBytes = Math.min((long) leaves * leastChunkBytes, FOR_SCANS.maxPackedBytes);
    return rows >= maxRows
        || (packedBytes >= leastBytes
            && (packedBytes >= maxPackedBytes || heldBytes >= heldLimit()));
  }
}
