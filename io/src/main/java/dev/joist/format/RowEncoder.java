package dev.joist.format;

import dev.joist.bytes.Slice;

/**
 * Turns a row into its payload: the bytes that cross the shuffle and a {@link Container} stores.
 */
public interface RowEncoder {
  /**
   * The payload, valid until the next call or until the row's reader moves.
   *
   * @throws dev.joist.BadDataException if the format cannot hold the row. The message is only the
   *     problem: the caller adds the file and line.
   */
  Slice encode(Row row);
}
