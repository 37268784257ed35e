package dev.joist.format;

import dev.joist.bytes.Slice;

/** The row that a reader is at, with the columns of its file in the file's order. */
public interface Row {
  /**
   * A column's value as UTF-8, without quotes or escapes. The view is valid until the next call on
   * this row or its reader.
   */
  Slice text(int column);
}
