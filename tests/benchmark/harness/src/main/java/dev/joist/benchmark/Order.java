package dev.joist.benchmark;

import java.nio.ByteBuffer;
import java.util.Arrays;

/** An order that rows must be in, as a key whose unsigned bytes never go down. */
enum Order {
  ANY,
  TERA_KEY,
  FIRST_COLUMN_AS_TEXT,
  /** l_shipdate, l_orderkey, l_linenumber. */
  SHIPPING;

  static final int TERA_KEY_BYTES = 10;
  private static final int DATE_BYTES = 10;

  byte[] key(byte[] row, int from, int to) {
    return switch (this) {
      case ANY -> new byte[0];
      case TERA_KEY -> Arrays.copyOfRange(row, from, Math.min(to, from + TERA_KEY_BYTES));
      case FIRST_COLUMN_AS_TEXT -> Arrays.copyOfRange(row, from, Tsv.start(row, from, to, 2) - 1);
      case SHIPPING ->
          ByteBuffer.allocate(DATE_BYTES + 2 * Long.BYTES)
              .put(row, Tsv.start(row, from, to, 11), DATE_BYTES)
              .putLong(Tsv.number(row, from, to, 1))
              .putLong(Tsv.number(row, from, to, 4))
              .array();
    };
  }
}
