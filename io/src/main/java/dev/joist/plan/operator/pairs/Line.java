package dev.joist.plan.operator.pairs;

import static dev.joist.Wording.mark;

import dev.joist.BadDataException;
import dev.joist.Limits;
import dev.joist.core.bytes.ByteSink;
import dev.joist.core.bytes.Slice;
import dev.joist.core.key.KeyEncoding;
import java.util.Arrays;

/** A reusable view of a line's words. A pair's key is its two words, each as a key field. */
final class Line {
  private static final int MAX_WORD_BYTES = Limits.KEY_BYTES / 4;

  private final int maxWords;
  private byte[] array = new byte[0];

  /** Word {@code n} runs from {@code bounds[2n]} to {@code bounds[2n + 1]}. */
  private int[] bounds = new int[64];

  private int words;

  /** Words after the first {@code maxWords} of a line are passed over. */
  Line(int maxWords) {
    this.maxWords = maxWords;
  }

  /** Finds the words, and returns the number of neighbouring pairs. */
  int split(Slice text) {
    array = text.array();
    words = 0;
    for (int at = text.start(); at < text.end() && words < maxWords; at++) {
      int start = at;
      while (at < text.end() && !separates(array[at])) {
        at++;
      }
      if (at > start) {
        add(start, at);
      }
    }
    return Math.max(0, words - 1);
  }

  /** Tabs and line ends count as spaces: a word that held one could not be written as a kv key. */
  private static boolean separates(byte next) {
    return next <= ','
        && (next == ' ' || next == ',' || next == '\t' || next == '\r' || next == '\n');
  }

  private void add(int start, int end) {
    if (end - start > MAX_WORD_BYTES) {
      throw new BadDataException(
          "a word is longer than "
              + (MAX_WORD_BYTES >> 10)
              + mark(" kB; set such lines aside with --rejects"));
    }
    if (2 * words == bounds.length) {
      bounds = Arrays.copyOf(bounds, 2 * bounds.length);
    }
    bounds[2 * words] = start;
    bounds[2 * words++ + 1] = end;
  }

  /** Appends the key of a pair, counted from 0. */
  void key(int pair, ByteSink out) {
    KeyEncoding.bytes(array, bounds[2 * pair], bounds[2 * pair + 1], out);
    KeyEncoding.bytes(array, bounds[2 * pair + 2], bounds[2 * pair + 3], out);
  }
}
