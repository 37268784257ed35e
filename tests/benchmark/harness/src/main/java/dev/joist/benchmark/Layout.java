package dev.joist.benchmark;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.IOException;
import java.io.InputStream;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;

/** How a file holds its rows. */
enum Layout {
  /** Lines. A part's first line is no row if it is the header of lineitem or orders. */
  TEXT,
  /** A row is a record's key and value together. */
  SEQUENCE_FILE;

  private static final byte[] HEADER = "_orderkey\t".getBytes(US_ASCII);
  private static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  /** Takes rows, whose bytes are only lent. */
  interface RowConsumer {
    void accept(byte[] bytes, int from, int to) throws IOException;
  }

  void read(Path path, RowConsumer rows) throws IOException {
    for (Path part : Parts.of(path)) {
      switch (this) {
        case TEXT -> readLines(part, rows);
        case SEQUENCE_FILE -> SnappyFiles.read(part, rows);
      }
    }
  }

  private static void readLines(Path part, RowConsumer rows) throws IOException {
    byte[] buffer = new byte[1 << 18];
    try (InputStream in = Files.newInputStream(part)) {
      int filled = in.readNBytes(buffer, 0, buffer.length);
      boolean header = Arrays.equals(buffer, 1, 1 + HEADER.length, HEADER, 0, HEADER.length);
      int start = header ? newline(buffer, 0, filled) + 1 : 0;
      while (filled > 0) {
        for (int end = newline(buffer, start, filled);
            end >= 0;
            end = newline(buffer, start, filled)) {
          rows.accept(buffer, start, end);
          start = end + 1;
        }
        int left = filled - start;
        System.arraycopy(buffer, start, buffer, 0, left);
        filled = left + in.readNBytes(buffer, left, buffer.length - left);
        start = 0;
        if (left > 0 && filled == left) {
          throw new BenchmarkException(part + " has a line with no end");
        }
      }
    }
  }

  /** The first newline's place, or -1. Looks at eight bytes at a time. */
  private static int newline(byte[] bytes, int from, int to) {
    int at = from;
    for (; at + Long.BYTES <= to; at += Long.BYTES) {
      long word = (long) LONGS.get(bytes, at) ^ 0x0a0a0a0a0a0a0a0aL;
      long zeros = (word - 0x0101010101010101L) & ~word & 0x8080808080808080L;
      if (zeros != 0) {
        return at + Long.numberOfTrailingZeros(zeros) / Byte.SIZE;
      }
    }
    for (; at < to; at++) {
      if (bytes[at] == '\n') {
        return at;
      }
    }
    return -1;
  }
}
