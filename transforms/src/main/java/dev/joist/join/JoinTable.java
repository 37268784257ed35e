package dev.joist.join;

import dev.joist.block.Block;
import dev.joist.block.KeyedRecord;
import dev.joist.key.KeyTable;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The held inputs of a hash join, indexed where they lie in their blocks. Once built it never
 * changes, so threads can share it. The same blocks in the same order give the same key numbers.
 */
final class JoinTable {
  /** The memory that the index takes for each row, at most and apart from a copy of its key. */
  static final int BYTES_PER_ROW = 48;

  private static final int NONE = 0;

  private final JoinShape shape;
  private final KeyTable keys;
  private final byte[][] blocks;

  /** By row, counted from 1: the block's number and the offset in it, 32 bits each. */
  private final long[] addresses;

  /** By row: the next one of the same input and key. */
  private final int[] following;

  /** By input and key number: the first row. */
  private final int[][] firsts;

  JoinTable(JoinShape shape, List<Block> held) {
    int rows = held.stream().mapToInt(Block::records).reduce(0, Math::addExact);
    this.shape = shape;
    this.keys = new KeyTable(rows);
    this.blocks = held.stream().map(Block::array).toArray(byte[][]::new);
    this.addresses = new long[rows + 1];
    this.following = new int[rows + 1];
    this.firsts = new int[shape.inputs()][];
    Arrays.setAll(firsts, input -> new int[input == shape.streamed() ? 0 : rows]);
    int row = 1;
    for (int number = 0; number < blocks.length; number++) {
      touch(number, held.get(number).size());
      row = index(number, held.get(number).size(), row);
    }
  }

  private void touch(int number, int size) {
    KeyedRecord record = new KeyedRecord();
    long sum = 0;
    for (int at = 0; at < size; ) {
      at = record.readFrom(blocks[number], at);
      sum += keys.touch(record.keyArray(), record.keyStart(), record.keyLength());
    }
    addresses[NONE] = sum;
  }

  private int index(int number, int size, int firstRow) {
    KeyedRecord record = new KeyedRecord();
    int row = firstRow;
    for (int at = 0; at < size; row++) {
      addresses[row] = (long) number << 32 | at;
      at = record.readFrom(blocks[number], at);
      int key = keys.add(record.keyArray(), record.keyStart(), record.keyLength());
      int[] first = firsts[shape.inputOf(record)];
      following[row] = first[key];
      first[key] = row;
    }
    return row;
  }

  JoinShape shape() {
    return shape;
  }

  KeyTable keys() {
    return keys;
  }

  /** One thread's view of an input's rows for one key. */
  final class Rows implements HeldRows {
    private final int[] first;
    private final KeyedRecord record = new KeyedRecord();
    private int head = NONE;
    private int row = NONE;

    Rows(int input) {
      first = firsts[input];
    }

    void moveTo(int key) {
      head = key == KeyTable.ABSENT || first.length == 0 ? NONE : first[key];
    }

    @Override
    public boolean isEmpty() {
      return head == NONE;
    }

    @Override
    public @Nullable KeyedRecord first() {
      row = head;
      return next();
    }

    @Override
    public @Nullable KeyedRecord next() {
      if (row == NONE) {
        return null;
      }
      long address = addresses[row];
      record.readFrom(blocks[(int) (address >>> 32)], (int) address);
      row = following[row];
      return record;
    }
  }
}
