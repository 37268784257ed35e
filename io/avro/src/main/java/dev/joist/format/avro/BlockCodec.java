package dev.joist.format.avro;

import static dev.joist.Wording.mark;

import dev.joist.UsageException;
import dev.joist.codec.Codec;
import dev.joist.codec.Compressor;
import dev.joist.codec.Decompressor;
import dev.joist.core.bytes.ByteSink;
import dev.joist.core.bytes.Slice;
import dev.joist.core.bytes.Words;
import io.airlift.compress.MalformedInputException;
import io.airlift.compress.snappy.SnappyCompressor;
import io.airlift.compress.snappy.SnappyDecompressor;
import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.Locale;
import java.util.zip.CRC32;
import java.util.zip.Deflater;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.Inflater;
import java.util.zip.InflaterInputStream;
import org.tukaani.xz.BasicArrayCache;
import org.tukaani.xz.XZInputStream;

/** How blocks are compressed. Avro's own codecs set no limit to what a block may grow to. */
enum BlockCodec {
  NULL(Codec.NONE),
  DEFLATE(Codec.DEFLATE),
  SNAPPY(Codec.SNAPPY),
  BZIP2(Codec.BZIP2),
  ZSTANDARD(Codec.ZSTD),
  /** It is only read, at about the cost of bzip2. */
  XZ(Codec.BZIP2);

  /** The bytes of a block, stored or not. */
  static final int MAX_BYTES = 128 << 20;

  /** The nearest of Joist's own codecs. */
  final Codec codec;

  BlockCodec(Codec codec) {
    this.codec = codec;
  }

  /** Its name in a file's header. */
  String word() {
    return name().toLowerCase(Locale.ROOT);
  }

  static BlockCodec named(String word) throws IOException {
    return Arrays.stream(values())
        .filter(each -> each.word().equals(word))
        .findFirst()
        .orElseThrow(
            () ->
                new IOException(
                    "its codec %s is not one of Avro's".formatted(Slice.of(word).quoted())));
  }

  static BlockCodec writing(Codec codec) {
    return Arrays.stream(values())
        .filter(each -> each.codec == codec)
        .findFirst()
        .orElseThrow(
            () ->
                new UsageException(
                    mark("Avro has no codec %s; its --codec is none, snappy, deflate, zstd or bzip2")
                        .formatted(codec.word())));
  }

  static IOException tooLarge() {
    return new IOException(
        "a block is larger than %d MB, which is the limit".formatted(MAX_BYTES >> 20));
  }

  /** A block's content: the stored bytes themselves, or else a view of {@code scratch}. */
  Slice decompress(Slice stored, ByteSink scratch) throws IOException {
    scratch.clear();
    switch (this) {
      case NULL -> {
        return stored;
      }
      case SNAPPY -> unsnap(stored, scratch);
      case DEFLATE -> {
        Inflater inflater = new Inflater(true);
        try {
          drain(new InflaterInputStream(streamOf(stored), inflater, 8 << 10), scratch);
        } finally {
          inflater.end();
        }
      }
      case XZ -> drain(Xz.open(streamOf(stored)), scratch);
      default -> {
        try (Decompressor decompressor = codec.decompressor()) {
          decompressor.decompress(stored, MAX_BYTES, scratch);
        }
      }
    }
    return scratch.slice();
  }

  /** Apart, so that its library loads only when it is used. */
  private static final class Xz {
    static InputStream open(InputStream stored) throws IOException {
      return new XZInputStream(stored, MAX_BYTES >> 10, BasicArrayCache.getInstance());
    }
  }

  private static InputStream streamOf(Slice bytes) {
    return new ByteArrayInputStream(bytes.array(), bytes.start(), bytes.length());
  }

  private static void drain(InputStream content, ByteSink out) throws IOException {
    try (content) {
      int step = 64 << 10;
      for (int read = step; read == step; out.setSize(out.size() + read)) {
        read = content.readNBytes(out.reserve(step), out.size(), step);
        if (out.size() + read > MAX_BYTES) {
          throw tooLarge();
        }
      }
    }
  }

  /** A snappy block ends with the CRC-32 of its content. */
  private static void unsnap(Slice stored, ByteSink out) throws IOException {
    int data = stored.length() - Integer.BYTES;
    if (data <= 0) {
      throw new EOFException();
    }
    try {
      int length = SnappyDecompressor.getUncompressedLength(stored.array(), stored.start());
      if (length < 0 || length > MAX_BYTES) {
        throw tooLarge();
      }
      out.setSize(
          new SnappyDecompressor()
              .decompress(stored.array(), stored.start(), data, out.reserve(length), 0, length));
    } catch (MalformedInputException | IllegalArgumentException e) {
      throw new IOException("a block is not snappy data", e);
    }
    if (crcOf(out.slice()) != Words.getInt(stored.array(), stored.start() + data)) {
      throw new IOException("a block fails its checksum");
    }
  }

  private static int crcOf(Slice bytes) {
    CRC32 crc = new CRC32();
    crc.update(bytes.array(), bytes.start(), bytes.length());
    return (int) crc.getValue();
  }

  /** A compressor of whole blocks. Close it. */
  Compressor compressor() {
    return switch (this) {
      case SNAPPY -> snappy();
      case DEFLATE -> BlockCodec::deflate;
      case XZ -> throw new UnsupportedOperationException("xz is only read");
      default -> codec.compressor();
    };
  }

  private static Compressor snappy() {
    SnappyCompressor snappy = new SnappyCompressor();
    return (raw, out) -> {
      int room = snappy.maxCompressedLength(raw.length());
      out.setSize(
          out.size()
              + snappy.compress(
                  raw.array(), raw.start(), raw.length(), out.reserve(room), out.size(), room));
      out.writeInt(crcOf(raw));
    };
  }

  private static void deflate(Slice raw, ByteSink out) throws IOException {
    Deflater deflater = new Deflater(Deflater.DEFAULT_COMPRESSION, true);
    try (OutputStream stream = new DeflaterOutputStream(out, deflater, 8 << 10)) {
      stream.write(raw.array(), raw.start(), raw.length());
    } finally {
      deflater.end();
    }
  }
}
