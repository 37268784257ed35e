package dev.joist.cli.options;

import dev.joist.options.LoadOptions;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of an output that is an HBase table. */
public final class HBaseOptions {
  private static final int ORDER = Topics.OUTPUT + 50;

  @Option(
      names = "--unique",
      order = 2,
      description =
          "Keep only the first row of each key: in sort, and in any load into hbase://TABLE.")
  private boolean unique;

  @Option(
      names = "--family",
      order = ORDER,
      paramLabel = "F",
      description =
          "For -o hbase://TABLE: the family of columns that are not named family:qualifier.")
  private @Nullable String family;

  @Option(
      names = "--row-key",
      order = ORDER + 1,
      paramLabel = "a,b",
      description =
          "For -o hbase://TABLE: the row key's columns (default: the command's key, or the first).")
  private @Nullable String rowKey;

  @Option(
      names = "--append",
      order = ORDER + 2,
      description = "Add the rows to an Iceberg or HBase table that has some.")
  private boolean append;

  @Option(
      names = "--timestamp",
      order = ORDER + 3,
      paramLabel = "MILLIS",
      description =
          "For -o hbase://TABLE: the cells' timestamp (default: now). Later cells hide them.")
  private @Nullable Long timestamp;

  public boolean isUnique() {
    return unique;
  }

  public LoadOptions options() {
    return LoadOptions.DEFAULT
        .withFamily(family)
        .withRowKey(rowKey)
        .withAppend(append)
        .withTimestamp(timestamp)
        .withUnique(unique);
  }
}
