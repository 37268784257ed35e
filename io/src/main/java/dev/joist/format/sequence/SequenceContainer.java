package dev.joist.format.sequence;

import dev.joist.BadDataException;
import dev.joist.Limits;
import dev.joist.core.bytes.ByteSink;
import dev.joist.core.bytes.Slice;
import dev.joist.core.bytes.Words;
import dev.joist.format.Container;
import dev.joist.options.Compression;

/**
 * Writes SequenceFiles. A payload is {@code [int key length][key][value]}, both serialized. Every
 * chunk starts with a sync marker, so Hadoop can seek to it and split at it.
 */
public final class SequenceContainer implements Container {
  private final SequenceHeader header;

  /**
   * A container whose files start with this header.
   *
   * @throws dev.joist.UsageException if its codec cannot be written
   */
  SequenceContainer(SequenceHeader header) {
    header.codec().checkWritable();
    this.header = header;
  }

  /**
   * Appends the payload of a serialized key and value.
   *
   * @throws BadDataException if the record is too large to be read again
   */
  public static void payload(Slice key, Slice value, ByteSink out) {
    checkSize((long) key.length() + value.length());
    out.writeInt(key.length());
    out.write(key);
    out.write(value);
  }

  static void checkSize(long keyAndValue) {
    if (keyAndValue > Limits.RECORD_BYTES) {
      throw new BadDataException(
          "a record of "
              + keyAndValue
              + " bytes is past the limit of "
              + (Limits.RECORD_BYTES >> 20)
              + " MB");
    }
  }

  /** Points {@code into} at a payload's serialized key, and returns it. */
  public static Slice key(Slice payload, Slice into) {
    int length = Words.getInt(payload.array(), payload.start());
    return into.set(payload.array(), payload.start() + Integer.BYTES, length);
  }

  /** Points {@code into} at a payload's serialized value, and returns it. */
  public static Slice value(Slice payload, Slice into) {
    int start = payload.start() + Integer.BYTES + Words.getInt(payload.array(), payload.start());
    return into.set(payload.array(), start, payload.end() - start);
  }

  SequenceHeader sequenceHeader() {
    return header;
  }

  @Override
  public byte[] header() {
    return HeaderFormat.write(header);
  }

  @Override
  public ChunkEncoder encoder() {
    return header.compression() == Compression.BLOCK
        ? new BlockEncoder(header)
        : new PlainEncoder(header);
  }
}
