package dev.joist.codec;

import static dev.joist.Wording.mark;

import dev.joist.UsageException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;

/**
 * The compression formats, by Hadoop's names and extensions for them. A codec's classes are loaded
 * only when it is used.
 */
public enum Codec {
  NONE(""),
  DEFLATE(".deflate"),
  GZIP(".gz"),
  BZIP2(".bz2"),
  SNAPPY(".snappy"),
  LZ4(".lz4"),
  ZSTD(".zst"),
  /** hadoop-lzo's {@code LzoCodec}: read, but not written. */
  LZO(".lzo_deflate"),
  /** The format of the {@code lzop} program, hadoop-lzo's {@code LzopCodec}: read, not written. */
  LZOP(".lzo");

  private static final String HADOOP = "org.apache.hadoop.io.compress.";
  private static final String HADOOP_LZO = "com.hadoop.compression.lzo.";
  private static final String AIRLIFT = "io.airlift.compress.";

  private final String extension;

  Codec(String extension) {
    this.extension = extension;
  }

  /** The codec that a file's name asks for, in any letter case. */
  public static Codec ofName(String fileName) {
    String name = fileName.toLowerCase(Locale.ROOT);
    return Arrays.stream(values())
        .filter(codec -> codec != NONE && name.endsWith(codec.extension))
        .findFirst()
        .orElse(NONE);
  }

  /** The codec that a SequenceFile's header names: Hadoop's class, or one that writes the same. */
  public static Optional<Codec> ofClassName(String className) {
    return switch (className) {
      case HADOOP + "DeflateCodec", AIRLIFT + "deflate.JdkDeflateCodec" -> Optional.of(DEFLATE);
      case AIRLIFT + "gzip.JdkGzipCodec" -> Optional.of(GZIP);
      case AIRLIFT + "bzip2.BZip2Codec" -> Optional.of(BZIP2);
      case AIRLIFT + "snappy.SnappyCodec" -> Optional.of(SNAPPY);
      case AIRLIFT + "lz4.Lz4Codec" -> Optional.of(LZ4);
      case AIRLIFT + "zstd.ZstdCodec" -> Optional.of(ZSTD);
      case HADOOP + "LzoCodec", AIRLIFT + "lzo.LzoCodec" -> Optional.of(LZO);
      case AIRLIFT + "lzo.LzopCodec" -> Optional.of(LZOP);
      default ->
          Arrays.stream(values())
              .filter(codec -> codec != NONE && codec.className().equals(className))
              .findFirst();
    };
  }

  public String extension() {
    return extension;
  }

  /** The name on the command line and in a manifest. */
  public String word() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** The class that Hadoop uses for this format. */
  public String className() {
    return switch (this) {
      case NONE -> HADOOP + "PassthroughCodec";
      case DEFLATE -> HADOOP + "DefaultCodec";
      case GZIP -> HADOOP + "GzipCodec";
      case BZIP2 -> HADOOP + "BZip2Codec";
      case SNAPPY -> HADOOP + "SnappyCodec";
      case LZ4 -> HADOOP + "Lz4Codec";
      case ZSTD -> HADOOP + "ZStandardCodec";
      case LZO -> HADOOP_LZO + "LzoCodec";
      case LZOP -> HADOOP_LZO + "LzopCodec";
    };
  }

  /** Whether {@link #compressor} works. */
  public boolean canWrite() {
    return this != LZO && this != LZOP;
  }

  /** Refuses, before any work is done, a codec that cannot be written. */
  public void checkWritable() {
    if (!canWrite()) {
      throw unwritable();
    }
  }

  private static UsageException unwritable() {
    return new UsageException(mark("LZO can be read but not written; choose another --codec"));
  }

  /**
   * Decodes any number of members, end to end. Reading throws an {@code IOException} where a member
   * is cut, fails its checksum or is followed by anything else. Closing it closes {@code stored}.
   */
  public InputStream decompress(InputStream stored) {
    return this == NONE ? stored : DecodedStream.open(this, stored);
  }

  /** A decompressor for bytes in memory. Close it. */
  public Decompressor decompressor() {
    return new Decompressor(this);
  }

  /**
   * A compressor. Close it.
   *
   * @throws UsageException for LZO
   */
  public Compressor compressor() {
    return switch (this) {
      case NONE -> (raw, out) -> out.write(raw);
      case DEFLATE -> DeflateCompressor.zlib();
      case GZIP -> DeflateCompressor.gzip();
      case BZIP2 -> Bzip2Compressor.create();
      case SNAPPY -> ChunkCompressor.snappy();
      case LZ4 -> ChunkCompressor.lz4();
      case ZSTD -> ZstdCompressor.create();
      case LZO, LZOP -> throw unwritable();
    };
  }
}
