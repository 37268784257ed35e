package dev.joist.core.join;

import dev.joist.core.block.Block;
import dev.joist.core.block.KeyedRecord;
import dev.joist.core.bytes.Words;
import dev.joist.core.key.KeyHash;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;

/**
 * Finds rows by their keys, where they lie in their blocks. Rows are numbered from 1 in the order
 * of the blocks, and a key's number is that of its first row. The hashes are divided among shards,
 * so that several threads can build the index. Once built it never changes.
 */
final class RowIndex {
  /** No row, and no key. */
  static final int NONE = 0;

  /** The rows whose slots are loaded ahead of their insertion, to miss the cache side by side. */
  private static final int BATCH = 256;

  private final byte[][] blocks;

  /** By row: the block's number and the offset in it, 32 bits each. */
  private final long[] addresses;

  /** By row: the number of its key, or none if that is its own. */
  private final int[] earlier;

  /** By shard, open addressing. A slot is zero, or a hash above a key's number. */
  private final long[][] slots;

  /** Builds the index on so many threads at most. */
  RowIndex(List<Block> held, int threads) {
    int[] firstRows = new int[held.size() + 1];
    firstRows[0] = 1;
    for (int number = 0; number < held.size(); number++) {
      firstRows[number + 1] = Math.addExact(firstRows[number], held.get(number).records());
    }
    int end = firstRows[held.size()];
    blocks = held.stream().map(Block::array).toArray(byte[][]::new);
    addresses = new long[end];
    earlier = new int[end];
    slots = new long[Integer.highestOneBit(threads)][];
    int[] hashes = new int[end];
    forEach(blocks.length, number -> locate(number, firstRows, hashes));
    forEach(slots.length, shard -> fill(shard, hashes));
  }

  private void forEach(int count, IntConsumer work) {
    IntStream all = IntStream.range(0, count);
    (slots.length > 1 ? all.parallel() : all).forEach(work);
  }

  private void locate(int number, int[] firstRows, int[] hashes) {
    KeyedRecord record = new KeyedRecord();
    int at = 0;
    for (int row = firstRows[number]; row < firstRows[number + 1]; row++) {
      addresses[row] = (long) number << 32 | at;
      at = record.readFrom(blocks[number], at);
      hashes[row] = hashOf(record);
    }
  }

  private void fill(int shard, int[] hashes) {
    int[] batch = new int[BATCH];
    int rows = 0;
    for (int from = 1; from < hashes.length; from += BATCH) {
      rows += select(shard, hashes, from, batch);
    }
    long[] table = new long[Math.addExact(rows, rows / 2 + 1)];
    slots[shard] = table;
    Search search = new Search();
    for (int from = 1; from < hashes.length; from += BATCH) {
      insert(batch, select(shard, hashes, from, batch), hashes, table, search);
    }
  }

  /** Puts a shard's rows, of those in one batch, at the start of {@code batch} and counts them. */
  private int select(int shard, int[] hashes, int from, int[] batch) {
    int count = 0;
    for (int row = from; row < Math.min(from + BATCH, hashes.length); row++) {
      batch[count] = row;
      // One if the shards agree, without a branch that nothing could predict.
      count += ((shardOf(hashes[row]) ^ shard) - 1) >>> 31;
    }
    return count;
  }

  private void insert(int[] batch, int count, int[] hashes, long[] table, Search search) {
    long sum = 0;
    for (int i = 0; i < count; i++) {
      sum += table[home(hashes[batch[i]], table)];
    }
    search.loaded = sum;
    for (int i = 0; i < count; i++) {
      int row = batch[i];
      int slot = nextCandidate(hashes[row], table, home(hashes[row], table));
      if (table[slot] != 0) {
        slot = search.slotOf(load(row, search.sought), hashes[row], table);
      }
      if (table[slot] == 0) {
        table[slot] = (long) hashes[row] << 32 | row;
      } else {
        earlier[row] = (int) table[slot];
      }
    }
  }

  private static int hashOf(KeyedRecord record) {
    return (int) KeyHash.of(record.keyArray(), record.keyStart(), record.keyLength());
  }

  private int shardOf(int hash) {
    return hash & (slots.length - 1);
  }

  private static int home(int hash, long[] table) {
    return (int) ((Integer.toUnsignedLong(hash) * table.length) >>> 32);
  }

  int lastRow() {
    return addresses.length - 1;
  }

  int keyOf(int row) {
    return earlier[row] == NONE ? row : earlier[row];
  }

  KeyedRecord load(int row, KeyedRecord into) {
    long address = addresses[row];
    into.readFrom(blocks[(int) (address >>> 32)], (int) address);
    return into;
  }

  /** One thread's means of finding keys. */
  final class Search {
    private final KeyedRecord held = new KeyedRecord();
    private final KeyedRecord sought = new KeyedRecord();
    private int[] hashes = new int[0];

    /** Keeps the compiler from dropping loads that only warm the cache. */
    long loaded;

    /** The number of a record's key, or none. */
    int find(KeyedRecord wanted) {
      int hash = hashOf(wanted);
      long[] table = slots[shardOf(hash)];
      return (int) table[slotOf(wanted, hash, table)];
    }

    /** The same for keys that lie end to end, whose cache misses then overlap. */
    void find(byte[] keys, int[] ends, int count, int[] numbers) {
      for (int i = 0, start = 0; i < count; start = ends[i++]) {
        numbers[i] = (int) KeyHash.of(keys, start, ends[i] - start);
      }
      long sum = 0;
      for (int i = 0; i < count; i++) {
        long[] table = slots[shardOf(numbers[i])];
        sum += table[home(numbers[i], table)];
      }
      if (hashes.length < count) {
        hashes = new int[2 * count];
      }
      for (int i = 0; i < count; i++) {
        hashes[i] = numbers[i];
        long[] table = slots[shardOf(hashes[i])];
        numbers[i] = (int) table[nextCandidate(hashes[i], table, home(hashes[i], table))];
      }
      for (int i = 0; i < count; i++) {
        long address = addresses[numbers[i]];
        sum += numbers[i] == NONE ? 0 : blocks[(int) (address >>> 32)][(int) address];
      }
      loaded = sum;
      for (int i = 0, start = 0; i < count; start = ends[i++]) {
        if (numbers[i] != NONE) {
          long[] table = slots[shardOf(hashes[i])];
          sought.setKey(keys, start, ends[i] - start, ends[i] - start);
          numbers[i] = (int) table[slotOf(sought, hashes[i], table)];
        }
      }
    }

    private int slotOf(KeyedRecord wanted, int hash, long[] table) {
      int slot = nextCandidate(hash, table, home(hash, table));
      while (table[slot] != 0 && !hasKeyOf((int) table[slot], wanted)) {
        slot = nextCandidate(hash, table, slot + 1);
      }
      return slot;
    }

    boolean hasKeyOf(int row, KeyedRecord wanted) {
      load(row, held);
      return held.keyLength() == wanted.keyLength()
          && Words.equal(
              held.keyArray(),
              held.keyStart(),
              wanted.keyArray(),
              wanted.keyStart(),
              held.keyLength());
    }
  }

  /** The first slot from this one on that is empty or has the hash. */
  private static int nextCandidate(int hash, long[] table, int from) {
    for (int slot = from; ; slot++) {
      slot = slot == table.length ? 0 : slot;
      if (table[slot] == 0 || (int) (table[slot] >>> 32) == hash) {
        return slot;
      }
    }
  }
}
