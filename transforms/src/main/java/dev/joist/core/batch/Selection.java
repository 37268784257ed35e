package dev.joist.core.batch;

import java.util.stream.IntStream;

/**
 * Some rows of a batch, by their numbers, ascending.
 *
 * <p>To narrow it, write the rows that stay into {@link #spare}, and then call {@link #swap}. It is
 * whole until then, so a column that is first used meanwhile is decoded for the right rows.
 */
public final class Selection {
  private static final int[] FIRST = IntStream.range(0, Batch.USUAL_ROWS).toArray();

  private int[] rows = FIRST;
  private int count;
  private int[] one = new int[0];
  private int[] other = new int[0];

  /** Becomes the rows from 0 up to {@code size}. */
  public Selection setAll(int size) {
    int[] all = size <= FIRST.length ? FIRST : IntStream.range(0, size).toArray();
    // Storing a reference costs a write barrier, which batches of one row would feel.
    if (rows != all) {
      rows = all;
    }
    count = size;
    return this;
  }

  /** Becomes a copy of another. */
  public Selection set(Selection source) {
    System.arraycopy(source.rows, 0, spare(source.count), 0, source.count);
    swap(source.count);
    return this;
  }

  /** The numbers, in the first {@link #count} places. The caller must not change them. */
  public int[] rows() {
    return rows;
  }

  public int count() {
    return count;
  }

  /** One more than the last row's number: the length that an array of values must have. */
  public int end() {
    return count == 0 ? 0 : rows[count - 1] + 1;
  }

  /** Keeps the rows in which a condition is true, or else those in which it is false or null. */
  public void keep(LongVector truths, boolean holding) {
    long[] values = truths.values();
    int flip = holding ? 0 : 1;
    int[] from = rows;
    int[] kept = spare(count);
    int found = 0;
    // No branch, since a filter's outcome cannot be predicted.
    for (int i = 0; i < count; i++) {
      kept[found] = from[i];
      found += (truths.isNull(from[i]) ? 0 : (int) values[from[i]] & 1) ^ flip;
    }
    if (found < count) {
      swap(found);
    }
  }

  /** An array for the next rows, of at least this length. */
  public int[] spare(int length) {
    if (other.length < length) {
      other = new int[Vector.capacityFor(length)];
    }
    return other;
  }

  /** Becomes the first so many rows of {@link #spare}. */
  public void swap(int newCount) {
    rows = other;
    other = one;
    one = rows;
    count = newCount;
  }
}
