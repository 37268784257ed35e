package dev.joist.block;

import java.util.List;

/** Records end to end, as {@link KeyedRecord} draws them. Nobody changes a block's array. */
public final class Block {
  /** What a partition is seeded with, so that it exists even if no record falls in it. */
  public static final Block EMPTY = new Block(new byte[0], 0, 0);

  /** The size of a block where memory allows: large enough to hide a runner's cost per element. */
  public static final int FULL_SIZE = 128 << 10;

  private final byte[] array;
  private final int size;
  private final int records;

  Block(byte[] array, int size, int records) {
    this.array = array;
    this.size = size;
    this.records = records;
  }

  public byte[] array() {
    return array;
  }

  /** How many bytes of the array hold records. */
  public int size() {
    return size;
  }

  public int records() {
    return records;
  }

  public RecordCursor cursor() {
    return new BlockCursor(List.of(this).iterator());
  }
}
