package dev.joist.format.parquet;

import dev.joist.core.batch.ArrayVector;
import dev.joist.core.batch.BytesVector;
import dev.joist.core.batch.DictionaryVector;
import dev.joist.core.batch.DoubleVector;
import dev.joist.core.batch.LongVector;
import dev.joist.core.batch.Vector;
import dev.joist.core.bytes.ByteSink;
import dev.joist.core.bytes.Slice;
import dev.joist.core.row.Packed;
import java.io.IOException;
import java.lang.ref.WeakReference;
import java.util.Arrays;

/**
 * Gives a flat leaf's {@link ChunkWriter} the entries of vectors. A vector that has a dictionary
 * keeps it: an entry is looked up in the chunk's dictionary once, and its code then stands for that
 * id.
 */
final class VectorShredder {
  private static final int MAX_SLOTS = 1 << 15;
  private static final long EMPTY = -1;

  /** What flat columns take turns with, so that it stays in the processor's cache. */
  static final class Scratch {
    final Entries entries = new Entries();

    /** For each value, its place in the vector that holds it. */
    private final IntList places = new IntList();

    /** The codes that had no id yet, and then their ids. */
    private final IntList newCodes = new IntList();

    private final IntList newIds = new IntList();
  }

  private final SchemaNode node;
  private final Leaf leaf;
  private final ChunkWriter chunk;
  private final ValueEncoder encoder;
  private final Scratch scratch;
  private final int maxSlots;

  /** By the low bits of a code, that code and its id. A negative id is a place among the new. */
  private long[] slots = new long[0];

  // The two dictionaries that the slots are between.
  private WeakReference<ArrayVector> source = new WeakReference<>(null);
  private int target;

  /** It holds about {@code bytes} at most. */
  VectorShredder(SchemaNode node, ChunkWriter chunk, Scratch scratch, long bytes) {
    this.node = node;
    this.leaf = node.first();
    this.chunk = chunk;
    this.encoder = new ValueEncoder(leaf);
    this.scratch = scratch;
    this.maxSlots = (int) Long.highestOneBit(Math.max(1, Math.min(MAX_SLOTS, bytes / Long.BYTES)));
  }

  /** Writes the rows from one place up to another. The vector must hold its values. */
  void write(Vector vector, int[] rows, int from, int to) throws IOException {
    Entries entries = scratch.entries;
    entries.clear(entries.values.array);
    DictionaryVector coded = vector instanceof DictionaryVector own ? own : null;
    ArrayVector values = coded == null ? (ArrayVector) vector : coded.entries();
    if (coded != null
        && !values.hasNulls()
        && chunk.usesDictionary()
        && rows[to - 1] - rows[from] == to - 1 - from) {
      writeCodes(values, coded.codes(), rows[from], to - from, to - from);
      return;
    }

    IntList places = scratch.places;
    places.size = 0;
    int[] into = places.reserve(to - from);
    places.size = to - from;
    if (coded == null) {
      System.arraycopy(rows, from, into, 0, places.size);
    } else {
      int[] codes = coded.codes();
      for (int i = from; i < to; i++) {
        into[i - from] = codes[rows[i]];
      }
    }
    if (values.hasNulls()) {
      dropNulls(values, places, entries.definitions);
    }

    if (coded != null && chunk.usesDictionary()) {
      writeCodes(values, places.array, 0, places.size, to - from);
    } else {
      store(values, places);
      chunk.addStored(entries, to - from);
    }
  }

  private void dropNulls(ArrayVector values, IntList places, IntList definitions) {
    int[] levels = definitions.reserve(places.size);
    int kept = 0;
    for (int i = 0; i < places.size; i++) {
      levels[i] = values.isNull(places.array[i]) ? 0 : 1;
      places.array[kept] = places.array[i];
      kept += levels[i];
    }
    if (kept < places.size) {
      Shredder.checkOptional(node);
      definitions.size = places.size;
      places.size = kept;
    }
  }

  /** Writes so many rows, whose values have the {@code count} codes from {@code first} on. */
  private void writeCodes(ArrayVector dictionary, int[] codes, int first, int count, int rows)
      throws IOException {
    if (source.get() != dictionary || target != chunk.dictionaryNumber()) {
      source = new WeakReference<>(dictionary);
      target = chunk.dictionaryNumber();
      int wanted =
          Math.min(maxSlots, 2 * Integer.highestOneBit(Math.min(MAX_SLOTS, dictionary.size() + 1)));
      slots = slots.length == wanted ? slots : new long[wanted];
      Arrays.fill(slots, EMPTY);
    }

    IntList ids = scratch.entries.ids;
    findIds(codes, first, count, ids);
    if (scratch.newCodes.size > 0) {
      store(dictionary, scratch.newCodes);
      scratch.newIds.size = 0;
      chunk.learn(scratch.entries.values, scratch.newIds);
      fillIn(ids);
    }
    scratch.entries.values.count = ids.size;
    chunk.addIds(scratch.entries, rows);
  }

  private void findIds(int[] codes, int first, int count, IntList into) {
    int[] ids = into.reserve(count);

    int[] unknown = scratch.newCodes.reserve(count);
    long[] known = slots;
    int mask = known.length - 1;
    int news = 0;
    for (int i = 0; i < count; i++) {
      int code = codes[first + i];
      long slot = known[code & mask];
      if ((int) (slot >>> Integer.SIZE) != code) {
        slot = slotOf(code, ~news);
        known[code & mask] = slot;
        unknown[news++] = code;
      }
      ids[i] = (int) slot;
    }
    into.size = count;
    scratch.newCodes.size = news;
  }

  private static long slotOf(int code, int id) {
    return (long) code << Integer.SIZE | Integer.toUnsignedLong(id);
  }

  /** Puts the new ids in the place of their stand-ins. */
  private void fillIn(IntList list) {
    int[] news = scratch.newIds.array;
    int[] ids = list.array;
    for (int i = 0; i < list.size; i++) {
      ids[i] = ids[i] < 0 ? news[~ids[i]] : ids[i];
    }
    for (int i = 0; i < scratch.newCodes.size; i++) {
      int code = scratch.newCodes.array[i];
      slots[code & (slots.length - 1)] = slotOf(code, news[i]);
    }
  }

  /**
   * Makes the values of the scratch entries those at some places of a vector, as they are stored.
   */
  private void store(ArrayVector vector, IntList places) {
    Values values = scratch.entries.values;
    values.reserve(places.size);
    values.count = places.size;
    if (vector instanceof LongVector longs && storeLongs(longs, places, values.words)) {
      return;
    }
    if (vector instanceof DoubleVector doubles && leaf.representation() == Representation.DOUBLE) {
      for (int i = 0; i < places.size; i++) {
        values.words[i] = Double.doubleToRawLongBits(doubles.values()[places.array[i]]);
      }
      return;
    }
    if (!(vector instanceof BytesVector bytes && referTo(bytes, places, values))) {
      copy(vector, places, values);
    }
    encoder.encode(values);
  }

  /** False unless they are stored as they are. */
  private boolean storeLongs(LongVector vector, IntList places, long[] words) {
    if (leaf.representation() != Representation.SIGNED || LeafTypes.isNullType(leaf.element())) {
      return false;
    }
    long[] from = vector.values();
    int[] at = places.array;
    long magnitude = 0;
    for (int i = 0, count = places.size; i < count; i++) {
      long value = from[at[i]];
      words[i] = value;
      magnitude |= value ^ (value >> 63);
    }
    return Packed.lengthOf(magnitude) <= leaf.width();
  }

  /** False if the vector's array lacks {@link LittleEndian#SLACK} after one of them. */
  private static boolean referTo(BytesVector vector, IntList places, Values into) {
    int[] starts = vector.starts();
    int[] lengths = vector.lengths();
    int[] at = places.array;
    long[] words = into.words;
    int end = 0;
    for (int i = 0, count = places.size; i < count; i++) {
      words[i] = Values.reference(starts[at[i]], lengths[at[i]]);
      end = Math.max(end, starts[at[i]] + lengths[at[i]]);
    }
    into.array = vector.array();
    return end <= into.array.length - LittleEndian.SLACK;
  }

  private void copy(ArrayVector vector, IntList places, Values into) {
    ByteSink copies = scratch.entries.rewritten;
    copies.clear();
    for (int i = 0; i < places.size; i++) {
      Slice value = vector.value(places.array[i]);
      into.words[i] = Values.reference(copies.size(), value.length());
      copies.write(value);
    }
    into.array = copies.reserve(LittleEndian.SLACK);
  }
}
