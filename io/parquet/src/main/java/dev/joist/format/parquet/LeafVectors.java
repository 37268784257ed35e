package dev.joist.format.parquet;

import dev.joist.core.batch.ArrayVector;
import dev.joist.core.batch.BytesVector;
import dev.joist.core.batch.DictionaryVector;
import dev.joist.core.batch.DoubleVector;
import dev.joist.core.batch.LongVector;
import dev.joist.core.batch.Vector;
import dev.joist.core.bytes.ByteSink;
import dev.joist.core.row.Packed;
import org.jspecify.annotations.Nullable;

/**
 * Makes vectors of the entries of a flat leaf. Bytes stay where they were decoded, ids become the
 * codes of a dictionary, and integers that were stored as bytes become longs where they all fit.
 */
final class LeafVectors {
  private final Leaf leaf;
  private final IntList valueRows = new IntList();
  private final IntList nullRows = new IntList();
  private final IntList codes = new IntList();
  private @Nullable LongVector longs;
  private @Nullable DoubleVector doubles;
  private @Nullable BytesVector bytes;
  private @Nullable Values dictionary;
  private @Nullable DictionaryVector coded;

  LeafVectors(Leaf leaf) {
    this.leaf = leaf;
  }

  /** Lets go of pages and dictionaries. */
  void free() {
    bytes = null;
    dictionary = null;
    coded = null;
  }

  /**
   * A vector of so many rows, valid until the next call and for as long as the entries are.
   *
   * @param rows that of each entry; null if they are the first rows
   */
  Vector of(Entries entries, int @Nullable [] rows, int size) {
    nullRows.size = 0;
    int[] places = entries.count() > entries.values.count ? separateNulls(entries, rows) : rows;
    if (entries.dictionary != null) {
      return coded(entries.dictionary, entries.ids, places, size);
    }
    ArrayVector vector = flat(entries.values, places, size);
    for (int i = 0; i < nullRows.size; i++) {
      vector.setNull(nullRows.array[i]);
    }
    return vector;
  }

  /** Finds the {@link #nullRows}, and returns the row of each value. */
  private int[] separateNulls(Entries entries, int @Nullable [] rows) {
    int count = entries.count();
    int[] levels = entries.definitions.array;
    int[] withValue = valueRows.reserve(count);
    int[] without = nullRows.reserve(count);
    int values = 0;
    for (int i = 0; i < count; i++) {
      int row = rows == null ? i : rows[i];
      withValue[values] = row;
      without[i - values] = row;
      values += levels[i] == leaf.definition() ? 1 : 0;
    }
    nullRows.size = count - values;
    return withValue;
  }

  /** A dictionary gets an entry for null, after all others, only once its chunk has shown one. */
  private Vector coded(Values known, IntList ids, int @Nullable [] places, int size) {
    boolean nulls = nullRows.size > 0;
    if (coded == null || known != dictionary || (nulls && !coded.entries().hasNulls())) {
      ArrayVector entries = new LeafVectors(leaf).flat(known, null, known.count + (nulls ? 1 : 0));
      if (nulls) {
        entries.setNull(known.count);
      }
      dictionary = known;
      coded = new DictionaryVector(entries);
    }
    if (places == null) {
      return coded.set(ids.array, coded.entries());
    }
    int[] spread = codes.reserve(size);
    for (int i = 0; i < ids.size; i++) {
      spread[places[i]] = ids.array[i];
    }
    for (int i = 0; i < nullRows.size; i++) {
      spread[nullRows.array[i]] = known.count;
    }
    return coded.set(spread, coded.entries());
  }

  private ArrayVector flat(Values values, int @Nullable [] places, int size) {
    if (leaf.representation().floatBytes() > 0) {
      return floating(values, places, size);
    }
    if (leaf.decodesToNumber()) {
      return integers(values, places, size);
    }
    return LongVector.suits(leaf.type()) && areLongs(values)
        ? packedIntegers(values, places, size)
        : slices(values, places, size);
  }

  private LongVector longs(int size) {
    longs = longs == null ? new LongVector(leaf.type()) : longs;
    return longs.reset(size);
  }

  private LongVector integers(Values values, int @Nullable [] places, int size) {
    LongVector vector = longs(size);
    long[] out = vector.values();
    if (places == null) {
      System.arraycopy(values.words, 0, out, 0, values.count);
    } else {
      for (int i = 0; i < values.count; i++) {
        out[places[i]] = values.words[i];
      }
    }
    return vector;
  }

  private static boolean areLongs(Values packed) {
    int longest = 0;
    for (int i = 0; i < packed.count; i++) {
      longest = Math.max(longest, Values.length(packed.words[i]));
    }
    return longest <= Long.BYTES;
  }

  private LongVector packedIntegers(Values values, int @Nullable [] places, int size) {
    LongVector vector = longs(size);
    long[] out = vector.values();
    for (int i = 0; i < values.count; i++) {
      long word = values.words[i];
      out[places == null ? i : places[i]] =
          Packed.getLong(values.array, Values.start(word), Values.length(word));
    }
    return vector;
  }

  private ArrayVector floating(Values values, int @Nullable [] places, int size) {
    doubles = doubles == null ? new DoubleVector(leaf.type()) : doubles;
    double[] out = doubles.reset(size).values();
    boolean single = leaf.representation().floatBytes() == Float.BYTES;
    for (int i = 0; i < values.count; i++) {
      long bits = values.words[i];
      double value = single ? Float.intBitsToFloat((int) bits) : Double.longBitsToDouble(bits);
      if (single && Double.isNaN(value)) {
        // To widen a NaN may change its bits.
        return copies(values, places, size);
      }
      out[places == null ? i : places[i]] = value;
    }
    return doubles;
  }

  private BytesVector bytes() {
    bytes = bytes == null ? new BytesVector(leaf.type()) : bytes;
    return bytes;
  }

  private BytesVector copies(Values values, int @Nullable [] places, int size) {
    BytesVector vector = bytes().reset(size);
    ByteSink value = new ByteSink();
    for (int i = 0; i < values.count; i++) {
      value.clear();
      ValueDecoder.put(leaf, values, i, value);
      vector.set(places == null ? i : places[i], value.slice());
    }
    return vector;
  }

  private BytesVector slices(Values values, int @Nullable [] places, int size) {
    BytesVector vector = bytes().reset(size, values.array);
    int[] starts = vector.starts();
    int[] lengths = vector.lengths();
    long[] words = values.words;
    for (int i = 0, count = values.count; i < count; i++) {
      int row = places == null ? i : places[i];
      starts[row] = Values.start(words[i]);
      lengths[row] = Values.length(words[i]);
    }
    return vector;
  }
}
