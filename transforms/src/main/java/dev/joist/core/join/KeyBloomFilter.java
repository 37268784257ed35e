package dev.joist.core.join;

import dev.joist.core.bytes.Words;
import dev.joist.core.key.KeyHash;
import java.nio.ByteBuffer;
import java.util.OptionalInt;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * A Bloom filter of keys. A key sets four bits of one word, so a test costs one cache miss. The
 * words lie in segments, which travel and are merged one by one.
 */
public final class KeyBloomFilter {
  private static final int SEGMENT_BITS = 17;
  private static final int SEGMENT_WORDS = 1 << SEGMENT_BITS;

  /** With this many keys to a word, about one other key in 200 passes. */
  private static final int KEYS_PER_WORD = 4;

  /** With this many, about one in six does. */
  private static final int MOST_KEYS_PER_WORD = 16;

  private final int words;

  /** Null where no key has been added. */
  private final long[] @Nullable [] segments;

  /** An empty filter of so many words. */
  public KeyBloomFilter(int words) {
    this.words = words;
    this.segments = new long[((words - 1) >>> SEGMENT_BITS) + 1][];
  }

  /** The words for about so many keys; empty if so much memory would make a poor filter. */
  public static OptionalInt wordsFor(double keys, long bytes) {
    double words = Math.min(keys / KEYS_PER_WORD + 1, (double) bytes / Long.BYTES);
    return keys > MOST_KEYS_PER_WORD * words ? OptionalInt.empty() : OptionalInt.of((int) words);
  }

  public void add(byte[] key, int start, int length) {
    long hash = KeyHash.of(key, start, length);
    int word = wordOf(hash);
    segment(word >>> SEGMENT_BITS)[word & (SEGMENT_WORDS - 1)] |= bitsOf(hash);
  }

  /**
   * Gives each key 1 if it may have been added, or else 0. Key {@code i} runs up to {@code
   * ends[i]}.
   */
  public void find(byte[] keys, int[] ends, int count, int[] found) {
    for (int i = 0, start = 0; i < count; start = ends[i++]) {
      long hash = KeyHash.of(keys, start, ends[i] - start);
      int word = wordOf(hash);
      long[] segment = segments[word >>> SEGMENT_BITS];
      long held = segment == null ? 0 : segment[word & (SEGMENT_WORDS - 1)];
      found[i] = (bitsOf(hash) & ~held) == 0 ? 1 : 0;
    }
  }

  private int wordOf(long hash) {
    return (int) (((hash & 0xFFFFFFFFL) * words) >>> Integer.SIZE);
  }

  /** A shift takes the six lowest bits of its distance. */
  private static long bitsOf(long hash) {
    return 1L << (hash >>> 32) | 1L << (hash >>> 38) | 1L << (hash >>> 44) | 1L << (hash >>> 50);
  }

  private long[] segment(int number) {
    long[] segment = segments[number];
    if (segment == null) {
      segment = new long[Math.min(SEGMENT_WORDS, words - number * SEGMENT_WORDS)];
      segments[number] = segment;
    }
    return segment;
  }

  /** Hands over each segment that has a key, with its number. */
  public void forEachSegment(BiConsumer<Integer, byte[]> action) {
    for (int number = 0; number < segments.length; number++) {
      long[] segment = segments[number];
      if (segment != null) {
        ByteBuffer bytes = ByteBuffer.allocate(segment.length * Long.BYTES);
        bytes.asLongBuffer().put(segment);
        action.accept(number, bytes.array());
      }
    }
  }

  /** Adds the keys of a segment of a filter of the same size. */
  public void addSegment(int number, byte[] bytes) {
    long[] segment = segment(number);
    for (int word = 0; word < segment.length; word++) {
      segment[word] |= Words.getLong(bytes, word * Long.BYTES);
    }
  }
}
