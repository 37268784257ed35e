package dev.joist.format.parquet;

import dev.joist.core.bytes.ByteSink;
import dev.joist.core.bytes.Slice;
import dev.joist.core.bytes.Words;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The least and the greatest value of a page. They are given out as keys, which compare as unsigned
 * bytes in the order that Parquet defines for the leaf's type.
 */
final class MinMax {
  /** Longer values are cut. */
  private static final int MAX_BYTES = 64;

  /** Keys that no value of a page or a chunk lies outside. */
  record Bounds(Slice least, Slice most) {}

  private final Leaf leaf;
  private final ByteSink least = new ByteSink(0);
  private final ByteSink most = new ByteSink(0);
  private long leastWord = Long.MAX_VALUE;
  private long mostWord = Long.MIN_VALUE;
  private boolean hasBytes;
  private boolean hasNan;

  MinMax(Leaf leaf) {
    this.leaf = leaf;
  }

  private boolean isOrdered() {
    return switch (leaf.representation()) {
      case FLOAT_16, INT_96, OPAQUE -> false;
      case BIG_DECIMAL -> leaf.width() > 0 && leaf.width() <= MAX_BYTES;
      default -> leaf.width() <= MAX_BYTES;
    };
  }

  /** Takes in stored values. */
  void add(Values values) {
    if (leaf.representation() == Representation.FLOAT
        || leaf.representation() == Representation.DOUBLE) {
      addFloats(values);
    } else if (leaf.storesNumber()) {
      addIntegers(values);
    } else if (isOrdered()) {
      addBytes(values);
    }
  }

  private long signFlip() {
    return leaf.representation() == Representation.UNSIGNED_64 ? Long.MIN_VALUE : 0;
  }

  private void addIntegers(Values values) {
    long flip = signFlip();
    long low = leastWord;
    long high = mostWord;
    long[] words = values.words;
    for (int i = 0, count = values.count; i < count; i++) {
      low = Math.min(low, words[i] ^ flip);
      high = Math.max(high, words[i] ^ flip);
    }
    leastWord = low;
    mostWord = high;
  }

  private void addFloats(Values values) {
    boolean single = leaf.representation() == Representation.FLOAT;
    for (int i = 0; i < values.count; i++) {
      long bits = values.words[i];
      hasNan |=
          single
              ? Float.isNaN(Float.intBitsToFloat((int) bits))
              : Double.isNaN(Double.longBitsToDouble(bits));
      leastWord = Math.min(leastWord, ranked(bits));
      mostWord = Math.max(mostWord, ranked(bits));
    }
  }

  /**
   * Turns the bits of a float into an integer of the same order, and back. The zeros are -1 and 0.
   */
  private long ranked(long bits) {
    return bits < 0
        ? bits
            ^ (leaf.representation() == Representation.FLOAT ? Integer.MAX_VALUE : Long.MAX_VALUE)
        : bits;
  }

  /** The first eight bytes settle nearly every comparison. */
  private void addBytes(Values values) {
    long flip = leaf.representation() == Representation.BIG_DECIMAL ? 0 : Long.MIN_VALUE;
    for (int i = 0; i < values.count; i++) {
      int start = Values.start(values.words[i]);
      int length = Math.min(Values.length(values.words[i]), MAX_BYTES + 1);
      long word = Words.getPadded(values.array, start, length) ^ flip;
      if (word <= leastWord || word >= mostWord) {
        compare(word, values.array, start, length);
      }
    }
  }

  private void compare(long word, byte[] array, int start, int length) {
    if (!hasBytes
        || word < leastWord
        || (word == leastWord
            && Arrays.compareUnsigned(array, start, start + length, least.array(), 0, least.size())
                < 0)) {
      leastWord = word;
      least.clear();
      least.write(array, start, length);
    }
    if (!hasBytes
        || word > mostWord
        || (word == mostWord
            && Arrays.compareUnsigned(array, start, start + length, most.array(), 0, most.size())
                > 0)) {
      mostWord = word;
      most.clear();
      most.write(array, start, length);
    }
    hasBytes = true;
  }

  /**
   * Ends a page that has values. There are no bounds with a NaN, since readers that trusted them
   * would miss it.
   */
  @Nullable Bounds take() {
    Bounds bounds =
        !isOrdered() || hasNan ? null : leaf.storesNumber() ? numberBounds() : byteBounds();
    leastWord = Long.MAX_VALUE;
    mostWord = Long.MIN_VALUE;
    hasBytes = false;
    hasNan = false;
    return bounds;
  }

  /** Bounds of floats that reach either zero must take in both. */
  private Bounds numberBounds() {
    boolean floats = leaf.representation().floatBytes() > 0;
    return new Bounds(
        key(floats && leastWord == 0 ? -1 : leastWord),
        key(floats && mostWord == -1 ? 0 : mostWord));
  }

  private static Slice key(long word) {
    return Slice.of(ByteBuffer.allocate(Long.BYTES).putLong(word ^ Long.MIN_VALUE).array());
  }

  /** A cut that ends in an ASCII character leaves valid text, also when that is raised by one. */
  private @Nullable Bounds byteBounds() {
    byte[] low = least.size() > MAX_BYTES ? cut(least) : least.toArray();
    byte[] high = most.size() > MAX_BYTES ? cut(most) : most.toArray();
    if (most.size() > MAX_BYTES) {
      if (high.length == 0) {
        return null;
      }
      high[high.length - 1]++;
    }
    return new Bounds(Slice.of(flipSign(low)), Slice.of(flipSign(high)));
  }

  private static byte[] cut(ByteSink value) {
    int length = MAX_BYTES;
    while (length > 0 && (value.array()[length - 1] & 0xFF) >= Byte.MAX_VALUE) {
      length--;
    }
    return Arrays.copyOf(value.array(), length);
  }

  private byte[] flipSign(byte[] bytes) {
    if (leaf.representation() == Representation.BIG_DECIMAL) {
      bytes[0] ^= Byte.MIN_VALUE;
    }
    return bytes;
  }

  /** A key as statistics hold it. */
  ByteBuffer stored(Slice key) {
    if (!leaf.storesNumber()) {
      return ByteBuffer.wrap(flipSign(key.toArray()));
    }
    long word = Words.getLong(key.array(), 0) ^ Long.MIN_VALUE;
    ByteSink plain = new ByteSink(Long.BYTES);
    LittleEndian.write(
        leaf.representation().floatBytes() > 0 ? ranked(word) : word ^ signFlip(),
        leaf.width(),
        plain);
    return ByteBuffer.wrap(plain.toArray());
  }
}
