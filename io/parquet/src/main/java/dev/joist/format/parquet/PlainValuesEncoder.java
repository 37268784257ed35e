package dev.joist.format.parquet;

import dev.joist.core.bytes.ByteSink;
import dev.joist.core.bytes.Slice;

/**
 * Writes what {@link PlainValuesDecoder} reads, except that a boolean takes a byte until its page
 * ends.
 */
final class PlainValuesEncoder {
  private PlainValuesEncoder() {}

  static void write(Leaf leaf, Values values, ByteSink out) {
    int width = leaf.width();
    long[] words = values.words;
    int count = values.count;
    int at = out.size();
    byte[] to = out.reserve(Math.toIntExact(size(leaf, values) + LittleEndian.SLACK));
    if (leaf.storesNumber()) {
      for (int i = 0; i < count; i++, at += width) {
        LittleEndian.putLong(to, at, words[i]);
      }
    } else {
      int prefix = width == 0 ? Integer.BYTES : 0;
      for (int i = 0; i < count; i++) {
        int length = Values.length(words[i]);
        LittleEndian.putInt(to, at, length);
        LittleEndian.copy(values.array, Values.start(words[i]), to, at + prefix, length);
        at += prefix + length;
      }
    }
    out.setSize(at);
  }

  /** The bytes that {@link #write} appends. */
  static long size(Leaf leaf, Values values) {
    if (leaf.width() > 0) {
      return (long) leaf.width() * values.count;
    }
    long size = (long) Integer.BYTES * values.count;
    for (int i = 0; i < values.count; i++) {
      size += Values.length(values.words[i]);
    }
    return size;
  }

  /** Appends booleans of a byte each as bits. */
  static void packBooleans(Slice booleans, ByteSink out) {
    for (int first = booleans.start(); first < booleans.end(); first += Byte.SIZE) {
      int bits = 0;
      for (int i = 0; i < Math.min(Byte.SIZE, booleans.end() - first); i++) {
        bits |= booleans.array()[first + i] << i;
      }
      out.write(bits);
    }
  }
}
