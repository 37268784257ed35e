package dev.joist.codec;

import java.util.Arrays;
import java.util.Locale;

/** The compression formats, by Hadoop's names and extensions for them. */
public enum Codec {
  NONE(""),
  DEFLATE(".deflate"),
  GZIP(".gz"),
  BZIP2(".bz2"),
  SNAPPY(".snappy"),
  LZ4(".lz4"),
  ZSTD(".zst"),
  LZO(".lzo_deflate");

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

  public String extension() {
    return extension;
  }

  /** The name on the command line and in a manifest. */
  public String word() {
    return name().toLowerCase(Locale.ROOT);
  }
}
