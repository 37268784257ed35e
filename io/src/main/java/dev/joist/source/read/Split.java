package dev.joist.source.read;

import dev.joist.format.Range;
import java.io.Serializable;
import java.util.List;

/**
 * A range of one file.
 *
 * @param number its place among all splits of its table, which are in the input's order
 */
public record Split(int number, TableFile file, Range range) implements Serializable {
  private static final int OFFSET_BITS = 40;

  /** Positions leave this many bits for a split's number. */
  static final int MAX_SPLITS = 1 << (Long.SIZE - OFFSET_BITS - 1);

  /** A number that orders rows as the input does, however it is split. It makes sorts stable. */
  long position(long decodedOffset) {
    return position(number, decodedOffset);
  }

  /** The position of a row, by the number of its split or partition and its place in that. */
  public static long position(int number, long place) {
    return (long) number << OFFSET_BITS | place;
  }

  /** The stored size of some splits. */
  public static long storedBytes(List<Split> splits) {
    return splits.stream().mapToLong(split -> split.range().length()).sum();
  }
}
