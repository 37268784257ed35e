package dev.joist.core.row;

import dev.joist.core.bytes.Slice;
import org.jspecify.annotations.Nullable;

/** A row among others that lie in columns, so that they are best packed together. */
public interface ColumnarRow extends Row {
  /**
   * Some of its columns as {@link Packed} fields, valid until the next call; null if it has no
   * quicker way than field by field. Pass the same array for each row.
   */
  @Nullable Slice packed(int[] columns);
}
