package dev.joist.benchmark.beam;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.nio.ByteBuffer;

/** A row's key as bytes in the wanted order, which is how SortValues compares. */
enum SortKey {
  TERA,
  LINEITEM;

  byte[] of(String row) {
    return switch (this) {
      case TERA -> row.substring(0, 10).getBytes(ISO_8859_1);
      case LINEITEM ->
          ByteBuffer.allocate(19)
              .put(field(row, 11).getBytes(ISO_8859_1))
              .putLong(Long.parseLong(field(row, 1)))
              .put(Byte.parseByte(field(row, 4)))
              .array();
    };
  }

  private static String field(String row, int number) {
    int start = 0;
    for (int i = 1; i < number; i++) {
      start = row.indexOf('\t', start) + 1;
    }
    return row.substring(start, row.indexOf('\t', start));
  }
}
