package dev.joist.format.sequence;

import static dev.joist.Wording.mark;

import dev.joist.BadDataException;
import dev.joist.codec.Codec;
import dev.joist.codec.InputWindow;
import dev.joist.core.bytes.ByteSink;
import dev.joist.core.bytes.Slice;
import dev.joist.core.bytes.Words;
import dev.joist.options.Compression;
import dev.joist.writable.VarInts;
import dev.joist.writable.WritableType;
import java.io.IOException;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.UUID;

/** A header as bytes. */
final class HeaderFormat {
  static final int MAGIC_BYTES = 4;

  private static final int SEQ = 'S' << 16 | 'E' << 8 | 'Q';
  private static final int FIRST_WITH_BLOCKS = 4;
  private static final int FIRST_WITH_CODEC = 5;
  private static final int CURRENT = 6;
  private static final int MAX_BYTES = 16 << 20;

  private HeaderFormat() {}

  /** The version that a file's first bytes give, or 0 if they are not a SequenceFile's. */
  static int versionOf(byte[] start) {
    boolean magic = start.length == MAGIC_BYTES && Words.getInt(start, 0) >>> 8 == SEQ;
    return magic && start[3] > 0 && start[3] <= CURRENT ? start[3] : 0;
  }

  static byte[] write(SequenceHeader header) {
    ByteSink out = new ByteSink();
    out.writeInt(SEQ << 8 | CURRENT);
    writeText(header.keyClass(), out);
    writeText(header.valueClass(), out);
    out.write(header.compression() == Compression.NONE ? 0 : 1);
    out.write(header.compression() == Compression.BLOCK ? 1 : 0);
    if (header.compression() != Compression.NONE) {
      writeText(header.codec().className(), out);
    }
    out.writeInt(header.metadata().size());
    header
        .metadata()
        .forEach(
            (name, value) -> {
              writeText(name, out);
              writeText(value, out);
            });
    Marker.writeSync(header.sync(), out);
    return out.toArray();
  }

  private static void writeText(String text, ByteSink out) {
    WritableType.ofText().fromText(Slice.of(text), out);
  }

  /** Reads the header of the file that goes by {@code name} in messages. */
  static SequenceHeader read(InputWindow in, String name) throws IOException {
    int version = versionOf(in.read(MAGIC_BYTES, new Slice()).toArray());
    if (version == 0) {
      throw new BadDataException(
          name + mark(" is not a SequenceFile; say what it is with --input-format"));
    }
    if (version < FIRST_WITH_BLOCKS) {
      throw new BadDataException(
          name + " is a SequenceFile of version " + version + "; rewrite it with a newer Hadoop");
    }
    String keyClass = readClassName(in);
    String valueClass = readClassName(in);
    Compression compression = readCompression(in);
    Codec codec = Codec.DEFLATE;
    if (compression != Compression.NONE && version >= FIRST_WITH_CODEC) {
      String codecClass = readClassName(in);
      codec = Codec.ofClassName(codecClass).orElseThrow(() -> unknownCodec(name, codecClass));
    }
    SortedMap<String, String> metadata = version == CURRENT ? readMetadata(in) : new TreeMap<>();
    Slice sync = in.read(2 * Long.BYTES, new Slice());
    UUID id =
        new UUID(
            Words.getLong(sync.array(), sync.start()),
            Words.getLong(sync.array(), sync.start() + Long.BYTES));
    return new SequenceHeader(keyClass, valueClass, compression, codec, metadata, id);
  }

  private static BadDataException unknownCodec(String name, String codecClass) {
    return new BadDataException(
        name
            + ": the header names the unknown codec "
            + codecClass
            + "; rewrite the file with deflate, gzip, bzip2, snappy, lz4 or zstd");
  }

  private static Compression readCompression(InputWindow in) throws IOException {
    return switch (in.readByte() << 8 | in.readByte()) {
      case 0x0000 -> Compression.NONE;
      case 0x0100 -> Compression.RECORD;
      case 0x0101 -> Compression.BLOCK;
      default -> throw new DamageException("the header's compression flags make no sense");
    };
  }

  private static SortedMap<String, String> readMetadata(InputWindow in) throws IOException {
    int count = in.readInt();
    if (count < 0 || count > MAX_BYTES) {
      throw new DamageException("the header claims " + count + " entries of metadata");
    }
    SortedMap<String, String> metadata = new TreeMap<>();
    for (int i = 0; i < count; i++) {
      metadata.put(readText(in).toString(), readText(in).toString());
    }
    return metadata;
  }

  private static String readClassName(InputWindow in) throws IOException {
    Slice text = readText(in);
    String name = text.toString();
    if (name.isEmpty() || name.chars().anyMatch(Character::isISOControl)) {
      throw new DamageException("the header has " + text.quoted() + " for a class name");
    }
    return name;
  }

  private static Slice readText(InputWindow in) throws IOException {
    long length = readVarInt(in);
    if (length < 0 || length > MAX_BYTES - in.position()) {
      throw new DamageException("the header has the impossible length " + length);
    }
    Slice text = in.read((int) length, new Slice());
    // No UTF-8 holds a marker's first bytes: this length has swallowed the sync and some records.
    for (int at = text.start(); at <= text.end() - Integer.BYTES; at++) {
      if (Words.getInt(text.array(), at) == Marker.ESCAPE) {
        throw new DamageException("a length in the header runs into a sync marker");
      }
    }
    return text;
  }

  static long readVarInt(InputWindow in) throws IOException {
    in.require(1);
    int size = VarInts.size(in.array()[in.at()]);
    in.require(size);
    in.skip(size);
    return VarInts.read(in.array(), in.at() - size);
  }
}
