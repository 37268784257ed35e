package dev.joist.format.parquet;

import dev.joist.core.bytes.ByteSink;
import dev.joist.core.bytes.Slice;
import java.util.Arrays;
import java.util.function.BiConsumer;

/**
 * A batch of one column's values, without its nulls. Each is one word: either a number, or a
 * reference to bytes of {@link #array}, which has {@link LittleEndian#SLACK}.
 *
 * <pre>
 * reference:  start (32 bits) | length (32 bits)
 * </pre>
 */
final class Values {
  long[] words = new long[0];
  byte[] array = new byte[0];
  int count;

  static long reference(int start, int length) {
    return (long) start << Integer.SIZE | length;
  }

  static int start(long reference) {
    return (int) (reference >>> Integer.SIZE);
  }

  static int length(long reference) {
    return (int) reference;
  }

  /** Makes room for so many values in all, and returns the words. */
  long[] reserve(int total) {
    if (words.length < total) {
      words = Arrays.copyOf(words, Math.max(total, 2 * words.length));
    }
    return words;
  }

  void add(long word) {
    reserve(count + 1)[count++] = word;
  }

  /** The bytes that a value refers to. */
  Slice get(int index, Slice into) {
    return into.set(array, start(words[index]), length(words[index]));
  }

  /** Replaces the bytes of each value by what a function appends to {@code out} for them. */
  void rewrite(ByteSink out, BiConsumer<Slice, ByteSink> function) {
    Slice value = new Slice();
    out.clear();
    for (int i = 0; i < count; i++) {
      int start = out.size();
      function.accept(get(i, value), out);
      words[i] = reference(start, out.size() - start);
    }
    array = out.reserve(LittleEndian.SLACK);
  }
}
