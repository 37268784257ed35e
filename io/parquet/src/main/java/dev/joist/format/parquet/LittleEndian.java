package dev.joist.format.parquet;

import dev.joist.core.bytes.ByteSink;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Little-endian words in byte arrays, as both Parquet and packed rows have them. */
final class LittleEndian {
  /**
   * Every buffer has this many spare bytes at its end, so that short values move as whole words.
   */
  static final int SLACK = 2 * Long.BYTES;

  private static final VarHandle LONG =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
  private static final VarHandle INT =
      MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);

  private LittleEndian() {}

  static long getLong(byte[] array, int at) {
    return (long) LONG.get(array, at);
  }

  /** Fewer than eight bytes, unsigned. */
  static long getPart(byte[] array, int at, int bytes) {
    return getLong(array, at) & ~(-1L << (bytes * Byte.SIZE));
  }

  static int getInt(byte[] array, int at) {
    return (int) INT.get(array, at);
  }

  static void putLong(byte[] array, int at, long value) {
    LONG.set(array, at, value);
  }

  static void putInt(byte[] array, int at, int value) {
    INT.set(array, at, value);
  }

  /** Appends the lowest bytes of a value. */
  static void write(long value, int bytes, ByteSink out) {
    putLong(out.reserve(Long.BYTES), out.size(), value);
    out.setSize(out.size() + bytes);
  }

  /** Copies bytes, and may overwrite up to {@link #SLACK} more. */
  static void copy(byte[] from, int start, byte[] to, int at, int length) {
    if (length <= SLACK) {
      putLong(to, at, getLong(from, start));
      putLong(to, at + Long.BYTES, getLong(from, start + Long.BYTES));
    } else {
      System.arraycopy(from, start, to, at, length);
    }
  }
}
