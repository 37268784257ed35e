package dev.joist.format;

import java.io.Serializable;

/** The rows of a file that start from byte {@code start} up to, but not at, byte {@code end}. */
public record Range(long start, long end) implements Serializable {
  public long length() {
    return end - start;
  }
}
