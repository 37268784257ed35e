package dev.joist.format.parquet;

import dev.joist.core.bytes.ByteSink;
import java.util.Arrays;

/** Writes what {@link RleDecoder} reads. */
final class RleEncoder {
  private static final int GROUP = 8;

  /** A shorter run saves too little to pay for slowing down its readers. */
  private static final int LEAST_RUN = 2 * GROUP;

  private RleEncoder() {}

  static void write(IntList list, int width, ByteSink out) {
    int count = list.size;
    int[] values = list.reserve(GROUP);
    Arrays.fill(values, count, count + GROUP, 0);
    int written = 0;
    for (int at = 0; at + LEAST_RUN <= count; ) {
      int end = at + 1;
      if (values[at + LEAST_RUN - 1] == values[at]) {
        while (end < count && values[end] == values[at]) {
          end++;
        }
      }
      if (end - at < LEAST_RUN) {
        at += GROUP;
      } else {
        pack(values, written, at, width, out);
        writeRun(values[at], end - at, width, out);
        written = end;
        at = end;
      }
    }
    pack(values, written, count, width, out);
  }

  static void writeRun(int value, int count, int width, ByteSink out) {
    varint(count << 1, out);
    LittleEndian.write(value, (width + 7) >>> 3, out);
  }

  private static void pack(int[] values, int from, int to, int width, ByteSink out) {
    int groups = (to - from + GROUP - 1) / GROUP;
    if (groups == 0) {
      return;
    }
    varint(groups << 1 | 1, out);
    byte[] bytes = out.reserve(groups * width + Long.BYTES);
    int at = out.size();
    long word = 0;
    int bits = 0;
    for (int i = from, end = from + groups * GROUP; i < end; i++) {
      word |= (long) values[i] << bits;
      bits += width;
      if (bits >= Integer.SIZE) {
        LittleEndian.putInt(bytes, at, (int) word);
        at += Integer.BYTES;
        word >>>= Integer.SIZE;
        bits -= Integer.SIZE;
      }
    }
    LittleEndian.putInt(bytes, at, (int) word);
    out.setSize(out.size() + groups * width);
  }

  static void varint(int value, ByteSink out) {
    int rest = value;
    for (; rest >= 0x80; rest >>>= 7) {
      out.write(rest | 0x80);
    }
    out.write(rest);
  }
}
