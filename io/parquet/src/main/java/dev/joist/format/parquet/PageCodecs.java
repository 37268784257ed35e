package dev.joist.format.parquet;

import static dev.joist.Wording.mark;

import com.github.luben.zstd.Zstd;
import com.github.luben.zstd.ZstdException;
import dev.joist.UsageException;
import dev.joist.codec.Codec;
import dev.joist.codec.Compressor;
import dev.joist.core.bytes.ByteSink;
import dev.joist.core.bytes.Slice;
import io.airlift.compress.MalformedInputException;
import io.airlift.compress.lz4.Lz4Compressor;
import io.airlift.compress.lz4.Lz4Decompressor;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Map;
import org.apache.commons.compress.compressors.lz4.BlockLZ4CompressorInputStream;
import org.apache.parquet.format.CompressionCodec;
import org.jspecify.annotations.Nullable;
import org.xerial.snappy.Snappy;

/** The compression of pages. Snappy and LZ4 are bare blocks here, without Hadoop's framing. */
final class PageCodecs {
  private static final Map<Codec, CompressionCodec> WRITTEN =
      Map.of(
          Codec.NONE,
          CompressionCodec.UNCOMPRESSED,
          Codec.SNAPPY,
          CompressionCodec.SNAPPY,
          Codec.GZIP,
          CompressionCodec.GZIP,
          Codec.ZSTD,
          CompressionCodec.ZSTD,
          Codec.LZ4,
          CompressionCodec.LZ4_RAW);

  /** Snappy's compressors make no literal longer than this. */
  private static final int SNAPPY_LITERAL = 64 << 10;

  private static final int SNAPPY_SIZE_BYTES = 5;

  private PageCodecs() {}

  /** Parquet's name for a codec that is to be written. */
  static CompressionCodec stored(Codec codec) {
    CompressionCodec stored = WRITTEN.get(codec);
    if (stored == null) {
      throw new UsageException(
          "Parquet has no codec "
              + codec.word()
              + mark("; give --codec snappy, zstd, gzip, lz4 or none"));
    }
    return stored;
  }

  /** The nearest codec to one that a file has. */
  static Codec nearest(CompressionCodec stored) {
    return WRITTEN.keySet().stream()
        .filter(codec -> WRITTEN.get(codec) == stored)
        .findFirst()
        .orElse(Codec.LZ4);
  }

  static Compressor compressor(Codec codec) {
    return switch (codec) {
      case SNAPPY -> PageCodecs::snappy;
      case LZ4 -> lz4(new Lz4Compressor());
      default -> codec.compressor();
    };
  }

  private static void snappy(Slice raw, ByteSink out) throws IOException {
    byte[] to = out.reserve(Snappy.maxCompressedLength(raw.length()));
    out.setSize(
        out.size() + Snappy.compress(raw.array(), raw.start(), raw.length(), to, out.size()));
  }

  private static Compressor lz4(Lz4Compressor algorithm) {
    return (raw, out) -> {
      int room = algorithm.maxCompressedLength(raw.length());
      out.setSize(
          out.size()
              + algorithm.compress(
                  raw.array(), raw.start(), raw.length(), out.reserve(room), out.size(), room));
    };
  }

  /**
   * Appends the {@code size} bytes that a page holds, and leaves {@link LittleEndian#SLACK} after
   * them.
   */
  static void decompress(CompressionCodec codec, Slice page, int size, ByteSink out) {
    byte[] to = out.reserve(size + LittleEndian.SLACK);
    long found;
    try {
      found = size == 0 ? 0 : decompress(codec, page, new Slice().set(to, out.size(), size));
    } catch (IOException | MalformedInputException | ZstdException | IllegalArgumentException e) {
      throw UnreadableParquet.damaged("a page is not valid " + codec);
    }
    if (found != size) {
      throw UnreadableParquet.damaged("a page does not have the size that its header states");
    }
    out.setSize(out.size() + size);
  }

  private static long decompress(CompressionCodec codec, Slice page, Slice to) throws IOException {
    return switch (codec) {
      case UNCOMPRESSED -> stream(Codec.NONE, page, to);
      case SNAPPY -> unsnappy(page, to);
      case LZ4_RAW -> unlz4(page, to);
      case ZSTD ->
          Zstd.decompressByteArray(
              to.array(), to.start(), to.length(), page.array(), page.start(), page.length());
      case GZIP -> stream(Codec.GZIP, page, to);
      case LZ4 -> oldLz4(page, to);
      case LZO, BROTLI ->
          throw UnreadableParquet.unsupported(
              "pages are compressed with "
                  + codec
                  + "; write the file with snappy, zstd, gzip or lz4");
    };
  }

  /**
   * Decompresses only as far as it is read, which is at most so many bytes. Null if the codec does
   * not allow that.
   */
  static @Nullable InputStream gradually(CompressionCodec codec, InputStream page, int bytes)
      throws IOException {
    return switch (codec) {
      case UNCOMPRESSED, GZIP, ZSTD -> nearest(codec).decompress(page);
      case SNAPPY -> new ByteArrayInputStream(snappyStart(page, bytes));
      case LZ4_RAW -> new BlockLZ4CompressorInputStream(page);
      case LZ4, LZO, BROTLI -> null;
    };
  }

  /**
   * The first so many bytes or more of a Snappy block. Its first elements, after a header with
   * their own size, are a block too.
   */
  private static byte[] snappyStart(InputStream page, int bytes) throws IOException {
    int most = 2 * bytes + SNAPPY_LITERAL;
    byte[] block = new byte[SNAPPY_SIZE_BYTES + most + LittleEndian.SLACK];
    int limit = SNAPPY_SIZE_BYTES + page.readNBytes(block, SNAPPY_SIZE_BYTES, most);
    int first = SNAPPY_SIZE_BYTES + 1;
    while (block[first - 1] < 0) {
      first++;
    }
    int end = first;
    int size = 0;
    while (size < bytes && end < limit) {
      int tag = block[end] & 0xFF;
      int kind = tag & 3;
      int lengthBytes = kind == 0 ? Math.max(0, (tag >>> 2) - 59) : 0;
      long length =
          lengthBytes > 0
              ? LittleEndian.getPart(block, end + 1, lengthBytes) + 1
              : kind == 1 ? (tag >>> 2 & 7) + 4 : (tag >>> 2) + 1;
      long next = end + 1L + (kind == 0 ? lengthBytes + length : 1 << (kind - 1));
      if (next > limit) {
        break;
      }
      end = (int) next;
      size += (int) length;
    }

    ByteSink header = new ByteSink(SNAPPY_SIZE_BYTES);
    RleEncoder.varint(size, header);
    int start = first - header.size();
    System.arraycopy(header.array(), 0, block, start, header.size());
    byte[] found = new byte[size];
    unsnappy(new Slice().set(block, start, end - start), Slice.of(found));
    return found;
  }

  /** Under this one name, some writers used Hadoop's framing and others none. */
  private static long oldLz4(Slice page, Slice to) {
    try {
      return stream(Codec.LZ4, page, to);
    } catch (IOException e) {
      return unlz4(page, to);
    }
  }

  /** The native code writes as much as the page says, whatever the room. */
  private static int unsnappy(Slice page, Slice to) throws IOException {
    int size = Snappy.uncompressedLength(page.array(), page.start(), page.length());
    return size == to.length()
        ? Snappy.uncompress(page.array(), page.start(), page.length(), to.array(), to.start())
        : size;
  }

  private static int unlz4(Slice page, Slice to) {
    return new Lz4Decompressor()
        .decompress(page.array(), page.start(), page.length(), to.array(), to.start(), to.length());
  }

  private static int stream(Codec codec, Slice page, Slice to) throws IOException {
    try (InputStream in =
        codec.decompress(new ByteArrayInputStream(page.array(), page.start(), page.length()))) {
      return in.readNBytes(to.array(), to.start(), to.length()) + (in.read() < 0 ? 0 : 1);
    }
  }
}
