package dev.joist.core.row;

import dev.joist.core.bytes.Slice;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** Turns a row into its payload: the bytes that cross the shuffle, and that a format stores. */
public interface RowEncoder {
  /**
   * The payload, valid until the next call or until the row moves.
   *
   * @throws dev.joist.BadDataException if the format cannot hold the row. The message is only the
   *     problem: the caller adds the file and line.
   */
  Slice encode(Row row);

  /** The columns whose {@link Packed} fields are the payload, if it does no more than pack them. */
  default int @Nullable [] packedColumns() {
    return null;
  }

  /** As {@link #packedColumns}, for a caller that first has each row pass {@link #check}. */
  default int @Nullable [] checkedColumns() {
    return packedColumns();
  }

  /** Refuses a row that {@link #encode} would refuse, where there are {@link #checkedColumns}. */
  default void check(Row row) {}

  /** Makes an encoder for each thread that needs one. */
  @FunctionalInterface
  interface Factory extends Serializable {
    RowEncoder create();
  }
}
