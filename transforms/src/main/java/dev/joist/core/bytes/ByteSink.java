package dev.joist.core.bytes;

import java.io.OutputStream;
import java.util.Arrays;

/** A growing byte buffer that, unlike {@code ByteArrayOutputStream}, takes no lock. */
public final class ByteSink extends OutputStream {
  private static final int MAX_CAPACITY = Integer.MAX_VALUE - 8;

  private final Slice view = new Slice();
  private byte[] array;
  private int size;

  public ByteSink() {
    this(64);
  }

  public ByteSink(int capacity) {
    array = new byte[capacity];
  }

  /** The backing array, which any write may replace. */
  public byte[] array() {
    return array;
  }

  public int size() {
    return size;
  }

  /** Cuts the content, or takes in bytes that the caller wrote after {@link #reserve}. */
  public void setSize(int size) {
    this.size = size;
  }

  public void clear() {
    size = 0;
  }

  /** Empties it, and lets go of its array. */
  public void free() {
    array = new byte[0];
    size = 0;
  }

  /** Makes room for {@code more} bytes after the content, and returns the backing array. */
  public byte[] reserve(int more) {
    if (more > array.length - size) {
      grow(more);
    }
    return array;
  }

  private void grow(int more) {
    int needed = Math.addExact(size, more);
    // The slack is relative to the old size, so that one huge record costs its size and no more.
    long roomy = (long) needed + Math.max(size / 2, 64);
    array = Arrays.copyOf(array, (int) Math.max(needed, Math.min(roomy, MAX_CAPACITY)));
  }

  @Override
  public void write(int value) {
    reserve(1)[size++] = (byte) value;
  }

  @Override
  public void write(byte[] bytes) {
    write(bytes, 0, bytes.length);
  }

  @Override
  public void write(byte[] bytes, int start, int length) {
    System.arraycopy(bytes, start, reserve(length), size, length);
    size += length;
  }

  public void write(Slice slice) {
    write(slice.array(), slice.start(), slice.length());
  }

  /** Four bytes, big-endian. */
  public void writeInt(int value) {
    Words.putInt(reserve(Integer.BYTES), size, value);
    size += Integer.BYTES;
  }

  /** Eight bytes, big-endian. */
  public void writeLong(long value) {
    Words.putLong(reserve(Long.BYTES), size, value);
    size += Long.BYTES;
  }

  /** The content, as a view that the next call or write outdates. */
  public Slice slice() {
    return view.set(array, 0, size);
  }

  public byte[] toArray() {
    return Arrays.copyOf(array, size);
  }

  @Override
  public void close() {}
}
