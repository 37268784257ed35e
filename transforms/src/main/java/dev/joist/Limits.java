package dev.joist;

/** The sizes past which input is refused. The manual states each of them. */
public final class Limits {
  /** Bytes in one record. */
  public static final int RECORD_BYTES = 80 << 20;

  /** Bytes in one encoded key. */
  public static final int KEY_BYTES = 1 << 20;

  /** Columns in one table. */
  public static final int COLUMNS = 100_000;

  /** Partitions of one job. */
  public static final int PARTITIONS = 1_000_000;

  private Limits() {}
}
