package dev.joist.format.parquet;

import java.util.Arrays;

/** A growing list of levels or dictionary ids. */
final class IntList {
  int[] array = new int[0];
  int size;

  /** Makes room for {@code more} after the content, and returns the backing array. */
  int[] reserve(int more) {
    if (more > array.length - size) {
      array = Arrays.copyOf(array, Math.max(size + more, 2 * array.length));
    }
    return array;
  }

  void add(int value) {
    reserve(1)[size++] = value;
  }

  void addAll(IntList more) {
    System.arraycopy(more.array, 0, reserve(more.size), size, more.size);
    size += more.size;
  }

  /** Repeats a value until the list has this size. */
  void padTo(int newSize, int value) {
    Arrays.fill(reserve(newSize - size), size, newSize, value);
    size = newSize;
  }
}
