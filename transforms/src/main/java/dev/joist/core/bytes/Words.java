package dev.joist.core.bytes;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Reads and writes a byte array several bytes at a time. */
public final class Words {
  /** The lowest bit of each byte of a word. */
  public static final long LOW_BITS = 0x0101010101010101L;

  /** The highest bit of each byte of a word. */
  public static final long HIGH_BITS = 0x8080808080808080L;

  private static final VarHandle BIG_LONG =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);
  private static final VarHandle LITTLE_LONG =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
  private static final VarHandle BIG_INT =
      MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.BIG_ENDIAN);

  private Words() {}

  /** Eight bytes, big-endian: words compare, unsigned, as their bytes do. */
  public static long getLong(byte[] array, int at) {
    return (long) BIG_LONG.get(array, at);
  }

  /** Eight bytes, little-endian: the first byte is the lowest, which suits searching. */
  public static long getLittleLong(byte[] array, int at) {
    return (long) LITTLE_LONG.get(array, at);
  }

  /** Up to eight of the {@code available} bytes, big-endian, padded with zeros. */
  public static long getPadded(byte[] array, int at, int available) {
    if (available >= Long.BYTES) {
      return getLong(array, at);
    }
    if (available <= 0) {
      return 0;
    }
    if (at + Long.BYTES <= array.length) {
      return getLong(array, at) & ~(-1L >>> (available << 3));
    }
    long word = 0;
    for (int i = 0; i < available; i++) {
      word |= (array[at + i] & 0xFFL) << (56 - 8 * i);
    }
    return word;
  }

  /** Whether two ranges hold the same bytes. For short ones it beats {@code Arrays.equals}. */
  public static boolean equal(byte[] one, int oneStart, byte[] other, int otherStart, int length) {
    for (int at = 0; at < length; at += Long.BYTES) {
      if (getPadded(one, oneStart + at, length - at)
          != getPadded(other, otherStart + at, length - at)) {
        return false;
      }
    }
    return true;
  }

  /** Four bytes, big-endian. */
  public static int getInt(byte[] array, int at) {
    return (int) BIG_INT.get(array, at);
  }

  /** Eight bytes, big-endian. */
  public static void putLong(byte[] array, int at, long value) {
    BIG_LONG.set(array, at, value);
  }

  /** Eight bytes, little-endian. */
  public static void putLittleLong(byte[] array, int at, long value) {
    LITTLE_LONG.set(array, at, value);
  }

  /** Four bytes, big-endian. */
  public static void putInt(byte[] array, int at, int value) {
    BIG_INT.set(array, at, value);
  }
}
