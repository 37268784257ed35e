package dev.joist.lookup;

import dev.joist.core.bytes.Slice;
import dev.joist.core.key.KeyOrder;
import org.jspecify.annotations.Nullable;

/**
 * The encoded keys that a search wants. A bound may be the start of a key, which sorts before every
 * key that starts with it.
 *
 * @param from where they start, as {@code start} says; null for no limit
 * @param to where they end, as {@code end} says; null for no limit
 */
record KeyRange(KeyOrder order, @Nullable Slice from, Start start, @Nullable Slice to, End end) {
  /** What the lower bound means. */
  enum Start {
    AT,
    AFTER
  }

  /** What the upper bound means. */
  enum End {
    /** The range stops short of it. */
    BEFORE,
    /** It is a whole key, and the last in the range. */
    AT,
    /** It is the start of every key in the range. */
    WITHIN
  }

  /** Whether a key is below the range. */
  boolean startsAfter(Slice key) {
    return from != null && compare(key, key.length(), from) < (start == Start.AT ? 0 : 1);
  }

  /** Whether a key is above the range. */
  boolean endsBefore(Slice key) {
    if (to == null) {
      return false;
    }
    return switch (end) {
      case BEFORE -> compare(key, key.length(), to) >= 0;
      case AT -> compare(key, key.length(), to) > 0;
      case WITHIN -> compare(key, Math.min(key.length(), to.length()), to) > 0;
    };
  }

  /** What is left of the range from one of its keys on. */
  KeyRange starting(Start how, Slice key) {
    return new KeyRange(order, key, how, to, end);
  }

  private int compare(Slice key, int length, Slice bound) {
    return order.compare(
        key.array(), key.start(), length, bound.array(), bound.start(), bound.length());
  }
}
