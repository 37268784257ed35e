package dev.joist.format.parquet;

import java.util.Arrays;

/**
 * Decodes levels and dictionary ids from Parquet's hybrid of runs and packed bits.
 *
 * <pre>
 * run:     count * 2, as a varint | the value, in whole bytes
 * packed:  groups * 2 + 1, as a varint | eight values for each group, lowest bit first
 * </pre>
 */
final class RleDecoder {
  private static final int WORD_BITS = Long.SIZE - 7;

  private byte[] array = new byte[0];
  private int at;
  private int end;
  private int width;

  /** The values that are left of the current run. */
  private long left;

  private boolean packed;
  private int value;
  private long bit;

  // What those were at the mark.
  private int markedAt;
  private long markedLeft;
  private boolean markedPacked;
  private int markedValue;
  private long markedBit;

  /** The array must have {@link LittleEndian#SLACK} after the end. */
  void reset(byte[] bytes, int start, int limit, int bitWidth) {
    if (bitWidth < 0 || bitWidth > Integer.SIZE) {
      throw UnreadableParquet.damaged("a page has ids of " + bitWidth + " bits");
    }
    array = bytes;
    at = start;
    end = limit;
    width = bitWidth;
    left = 0;
  }

  /** The bits that hold every value up to this one. */
  static int widthOf(int most) {
    return Integer.SIZE - Integer.numberOfLeadingZeros(most);
  }

  /** Passes over the next values if they are all in one run of {@code expected}. */
  boolean skipRunOf(int expected, int count) {
    if (left == 0) {
      nextRun();
    }
    boolean found = !packed && value == expected && left >= count;
    left -= found ? count : 0;
    return found;
  }

  /** Remembers its place, for {@link #rewind}. */
  void mark() {
    markedAt = at;
    markedLeft = left;
    markedPacked = packed;
    markedValue = value;
    markedBit = bit;
  }

  void rewind() {
    at = markedAt;
    left = markedLeft;
    packed = markedPacked;
    value = markedValue;
    bit = markedBit;
  }

  /** Appends so many values. */
  void read(IntList list, int count) {
    int[] into = list.reserve(count);
    for (int last = list.size + count; list.size < last; ) {
      int some = take(last - list.size);
      if (packed) {
        unpack(bit - (long) some * width, into, list.size, list.size + some);
      } else {
        Arrays.fill(into, list.size, list.size + some, value);
      }
      list.size += some;
    }
  }

  void skip(int count) {
    for (int rest = count; rest > 0; ) {
      rest -= take(rest);
    }
  }

  /** Skips so many values, and says how many of them were {@code sought}. */
  int count(int sought, int count) {
    int found = 0;
    for (int rest = count; rest > 0; ) {
      int some = take(rest);
      rest -= some;
      if (!packed) {
        found += value == sought ? some : 0;
        continue;
      }
      long mask = (1L << width) - 1;
      for (int back = some; back > 0; back--) {
        found += (wordAt(bit - (long) back * width) & mask) == sought ? 1 : 0;
      }
    }
    return found;
  }

  /** Moves past at most so many values, all of one run, and says how many that were. */
  private int take(int most) {
    if (left == 0) {
      nextRun();
    }
    int some = (int) Math.min(left, most);
    left -= some;
    if (packed) {
      bit += (long) some * width;
      if (bit > (long) end * Byte.SIZE) {
        throw UnreadableParquet.shortPage();
      }
    }
    return some;
  }

  /** The bits from this one on, of which at least {@link #WORD_BITS} are right. */
  private long wordAt(long first) {
    return LittleEndian.getLong(array, (int) (first >>> 3)) >>> (first & 7);
  }

  private void unpack(long first, int[] into, int from, int to) {
    int step = width;
    int mask = (int) ((1L << step) - 1);
    long next = first;
    int i = from;
    if (4 * step <= WORD_BITS) {
      for (; i < to - 3; i += 4, next += 4L * step) {
        long word = wordAt(next);
        into[i] = (int) word & mask;
        into[i + 1] = (int) (word >>> step) & mask;
        into[i + 2] = (int) (word >>> (2 * step)) & mask;
        into[i + 3] = (int) (word >>> (3 * step)) & mask;
      }
    }
    for (; i < to; i++, next += step) {
      into[i] = (int) wordAt(next) & mask;
    }
  }

  private void nextRun() {
    long header = 0;
    for (int shift = 0, next = -1; next < 0; shift += 7) {
      if (at >= end || shift > Integer.SIZE) {
        throw UnreadableParquet.shortPage();
      }
      next = array[at++];
      header |= (next & 0x7FL) << shift;
    }
    packed = (header & 1) != 0;
    if (packed) {
      left = (header >>> 1) * Byte.SIZE;
      bit = (long) at * Byte.SIZE;
      // Some writers leave out the padding of the last group.
      at = (int) Math.min(end, at + (header >>> 1) * width);
    } else {
      int bytes = (width + 7) >>> 3;
      left = header >>> 1;
      value = (int) LittleEndian.getPart(array, at, bytes);
      at += bytes;
      if (at > end) {
        throw UnreadableParquet.shortPage();
      }
    }
  }
}
