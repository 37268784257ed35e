package dev.joist;

import java.util.Locale;

/** The sizes past which input is refused. The manual states each of them. */
public final class Limits {
  /** Bytes in one record. */
  public static final int RECORD_BYTES = 80 << 20;

  /** Bytes in one encoded key. */
  public static final int KEY_BYTES = 1 << 20;

  /** Bytes in the list or text that an aggregate collects for one group. */
  public static final int COLLECTED_BYTES = 16 << 20;

  /** Columns in one table. */
  public static final int COLUMNS = 100_000;

  /** Partitions of one job. */
  public static final int PARTITIONS = 1_000_000;

  /** Bytes in the packed records of a table that is made of a list. */
  public static final int LIST_BYTES = 8 << 20;

  private Limits() {}

  /** Returns a number of partitions or buckets that an option asks for, or refuses it. */
  public static int checkPartitions(String option, int count) {
    if (count < 1 || count > PARTITIONS) {
      throw new UsageException(
          String.format(
              Locale.ROOT,
              "%s must be from 1 to %,d, not %d",
              Wording.mark(option),
              PARTITIONS,
              count));
    }
    return count;
  }

  /** Returns a number of partitions that a program asked for, or refuses it. */
  public static int checkPartitions(int count) {
    return checkPartitions("the number of partitions", count);
  }
}
