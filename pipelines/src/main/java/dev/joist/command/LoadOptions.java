package dev.joist.command;

import dev.joist.UsageException;
import dev.joist.schema.KeyColumn;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of an output that is an HBase table. */
public final class LoadOptions {
  private static final int ORDER = 250;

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
      description = "For -o hbase://TABLE: allow a table that has rows.")
  private boolean append;

  public boolean isUnique() {
    return unique;
  }

  public @Nullable String family() {
    return family;
  }

  /** The columns of {@code --row-key}; none if it is not given. */
  public List<KeyColumn> rowKey() {
    return rowKey == null ? List.of() : KeyColumn.parseList(rowKey);
  }

  public boolean isAppending() {
    return append;
  }

  /** Refuses these options in a call whose output is not a table. */
  void checkUnused() {
    if (family != null || rowKey != null || append) {
      throw new UsageException("--family, --row-key and --append are for -o hbase://TABLE");
    }
  }
}
