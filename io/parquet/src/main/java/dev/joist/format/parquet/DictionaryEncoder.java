package dev.joist.format.parquet;

import dev.joist.core.bytes.ByteSink;
import java.util.Arrays;

/** The distinct values of a column chunk, numbered as they come. */
final class DictionaryEncoder {
  private static final long MIX = 0x9E3779B97F4A7C15L;
  private static final int FIRST_SLOTS = 16;
  private static final int STRIDE = 256;

  /** The values, by id. */
  final Values values = new Values();

  private final Leaf leaf;
  private final ByteSink bytes = new ByteSink(0);

  /** By id, a word that equal values share. For a number, or up to seven bytes, no others do. */
  private long[] prints = new long[FIRST_SLOTS];

  /** An open hash table of id + 1, at most a quarter full. */
  private int[] slots = new int[FIRST_SLOTS];

  /** By id, the latest call of {@link #distinct} that met it. */
  private int[] seen = new int[0];

  private int calls;

  DictionaryEncoder(Leaf leaf) {
    this.leaf = leaf;
  }

  void clear() {
    values.count = 0;
    bytes.clear();
    Arrays.fill(slots, 0);
  }

  /** The size of its page, before compression. */
  long plainBytes() {
    return leaf.width() > 0
        ? (long) leaf.width() * values.count
        : (long) Integer.BYTES * values.count + bytes.size();
  }

  /** Appends the id of each value, after adding those that are new. */
  void encode(Values batch, IntList ids) {
    int[] to = ids.reserve(batch.count);
    if (leaf.storesNumber()) {
      encodeNumbers(batch, to, ids.size);
    } else {
      encodeBytes(batch, to, ids.size);
    }
    ids.size += batch.count;
  }

  private void encodeNumbers(Values batch, int[] ids, int first) {
    for (int i = knownNumbers(batch, 0, ids, first);
        i < batch.count;
        i = knownNumbers(batch, i + 1, ids, first)) {
      long value = batch.words[i];
      ids[first + i] = add(value, value);
    }
  }

  /**
   * Finds the ids of values up to the first new one, and returns its place. Nothing changes
   * meanwhile.
   */
  private int knownNumbers(Values batch, int from, int[] ids, int first) {
    long[] words = batch.words;
    long[] known = prints;
    int[] table = slots;
    int mask = table.length - 1;
    for (int i = from, count = batch.count; i < count; i++) {
      long value = words[i];
      int slot = slotOf(value, mask);
      int id;
      while ((id = table[slot] - 1) >= 0 && known[id] != value) {
        slot = nextSlot(slot, value, mask);
      }
      if (id < 0) {
        return i;
      }
      ids[first + i] = id;
    }
    return batch.count;
  }

  private void encodeBytes(Values batch, int[] ids, int first) {
    for (int i = knownBytes(batch, 0, ids, first);
        i < batch.count;
        i = knownBytes(batch, i + 1, ids, first)) {
      int start = Values.start(batch.words[i]);
      int length = Values.length(batch.words[i]);
      ids[first + i] = add(printOf(batch.array, start, length), keep(batch.array, start, length));
    }
  }

  /** As {@link #knownNumbers}. */
  private int knownBytes(Values batch, int from, int[] ids, int first) {
    byte[] array = batch.array;
    long[] words = batch.words;
    long[] known = prints;
    int[] table = slots;
    int mask = table.length - 1;
    for (int i = from, count = batch.count; i < count; i++) {
      int start = Values.start(words[i]);
      int length = Values.length(words[i]);
      long print = printOf(array, start, length);
      int slot = slotOf(print, mask);
      int id;
      while ((id = table[slot] - 1) >= 0
          && (known[id] != print || (print < 0 && !holds(id, array, start, length)))) {
        slot = nextSlot(slot, print, mask);
      }
      if (id < 0) {
        return i;
      }
      ids[first + i] = id;
    }
    return batch.count;
  }

  /** A short value has its length in the highest byte, and a hash has the highest bit set. */
  private static long printOf(byte[] array, int start, int length) {
    if (length < Long.BYTES) {
      return LittleEndian.getPart(array, start, length) | (long) length << 56;
    }
    long hash = length;
    int last = start + length - Long.BYTES;
    for (int at = start; at < last; at += Long.BYTES) {
      hash = Long.rotateLeft((hash ^ LittleEndian.getLong(array, at)) * MIX, 29);
    }
    return (hash + LittleEndian.getLong(array, last)) | Long.MIN_VALUE;
  }

  /**
   * Whether an id has this value, of at least eight bytes. The last word may overlap the one
   * before.
   */
  private boolean holds(int id, byte[] array, int start, int length) {
    long own = values.words[id];
    if (Values.length(own) != length) {
      return false;
    }
    byte[] kept = values.array;
    int at = Values.start(own);
    int last = length - Long.BYTES;
    long differs =
        LittleEndian.getLong(kept, at + last) ^ LittleEndian.getLong(array, start + last);
    for (int i = 0; i < last; i += Long.BYTES) {
      differs |= LittleEndian.getLong(kept, at + i) ^ LittleEndian.getLong(array, start + i);
    }
    return differs == 0;
  }

  /**
   * Numbers that are close, such as days or keys, get slots that are close: few lines of the cache.
   */
  private static int slotOf(long print, int mask) {
    int spare = Long.numberOfLeadingZeros(mask);
    return (int) (print + (((print & ~(long) mask) * MIX) >>> spare)) & mask;
  }

  /** Each value has an odd step of its own, so that it need not walk along a row of full slots. */
  private static int nextSlot(int slot, long print, int mask) {
    return (slot + ((int) ((print * MIX) >>> 40) | 1)) & mask;
  }

  private long keep(byte[] array, int start, int length) {
    values.array = bytes.reserve(length + LittleEndian.SLACK);
    bytes.write(array, start, length);
    return Values.reference(bytes.size() - length, length);
  }

  private int add(long print, long word) {
    int id = values.count;
    values.add(word);
    prints[id] = print;
    place(id);
    if (4 * values.count > slots.length) {
      grow();
    }
    return id;
  }

  private void grow() {
    slots = new int[2 * slots.length];
    prints = Arrays.copyOf(prints, slots.length / 4 + 1);
    for (int id = 0; id < values.count; id++) {
      place(id);
    }
  }

  private void place(int id) {
    int mask = slots.length - 1;
    int slot = slotOf(prints[id], mask);
    while (slots[slot] != 0) {
      slot = nextSlot(slot, prints[id], mask);
    }
    slots[slot] = id + 1;
  }

  /** The value of each id. */
  Values decode(IntList ids, Values into) {
    long[] words = into.reserve(ids.size);
    for (int i = 0; i < ids.size; i++) {
      words[i] = values.words[ids.array[i]];
    }
    into.array = values.array;
    into.count = ids.size;
    return into;
  }

  /** The values that these ids name, each once. */
  Values distinct(IntList ids, Values into) {
    seen = seen.length < values.count ? new int[prints.length] : seen;
    long[] known = values.words;
    long[] found = into.reserve(values.count + 1);
    int[] met = seen;
    int call = ++calls;
    int count = 0;
    // Whether an id is new cannot be predicted, so the inner loop has no branch.
    for (int from = 0; from < ids.size && count < values.count; from += STRIDE) {
      for (int i = from, to = Math.min(ids.size, from + STRIDE); i < to; i++) {
        int id = ids.array[i];
        found[count] = known[id];
        count += (met[id] - call) >>> 31;
        met[id] = call;
      }
    }
    into.array = values.array;
    into.count = count;
    return into;
  }
}
