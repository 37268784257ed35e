package dev.joist.format.parquet;

/** The declared sizes past which a file is refused, before any memory is set aside for them. */
final class ParquetLimits {
  /** Bytes in one page, stored or decoded. The largest record fits. */
  static final int PAGE_BYTES = 128 << 20;

  /** Bytes in a footer. */
  static final int FOOTER_BYTES = 64 << 20;

  private ParquetLimits() {}

  /** Returns the size of a page that is being read, or refuses it. */
  static int checkPage(long bytes) {
    if (bytes < 0) {
      throw UnreadableParquet.damaged("a page has a negative size");
    }
    if (bytes > PAGE_BYTES) {
      throw UnreadableParquet.pastLimit("a page", PAGE_BYTES);
    }
    return (int) bytes;
  }
}
