package dev.joist.hbase;

import static dev.joist.Wording.mark;
import static java.util.Objects.requireNonNullElse;

import dev.joist.UsageException;
import dev.joist.options.LoadOptions;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.hbase.client.TableDescriptor;
import org.jspecify.annotations.Nullable;

/**
 * The table that a load goes to.
 *
 * @param family the one that was asked for, if any
 * @param timestamp that of all the cells
 */
record LoadTarget(String table, @Nullable String family, Mode mode, long timestamp)
    implements Serializable {
  /** Whether the table may have rows already. */
  enum Mode {
    FRESH,
    APPEND
  }

  /** The target that {@code hbase://TABLE} names. */
  static LoadTarget of(String uri, LoadOptions options) {
    String table = uri.substring(HBase.SCHEME.length());
    HBase.name(table);
    return new LoadTarget(
        table,
        options.family(),
        options.append() ? Mode.APPEND : Mode.FRESH,
        requireNonNullElse(options.timestamp(), System.currentTimeMillis()));
  }

  String name() {
    return HBase.SCHEME + table;
  }

  /** The family for columns that name none: the one asked for, or else the table's only one. */
  @Nullable String defaultFamily(HBase hbase) throws IOException {
    if (family != null || !hbase.exists(table)) {
      return family;
    }
    List<String> families = HBase.families(hbase.describe(table, List.of()));
    return families.size() == 1 ? families.get(0) : null;
  }

  /** Refuses a table that cannot take a load into these families. It changes nothing. */
  void check(HBase hbase, List<String> families) throws IOException {
    describe(hbase, families);
    if (mode == Mode.FRESH && hbase.exists(table) && hbase.hasRows(table)) {
      throw new UsageException(
          mark("%s has rows; add to them with --append, or remove it with joist hbase drop %s --yes")
              .formatted(name(), table));
    }
  }

  /** The table as it is, or as it would be created. */
  TableDescriptor describe(HBase hbase, List<String> families) throws IOException {
    List<String> all = Stream.concat(families.stream(), Stream.ofNullable(family)).toList();
    return hbase.exists(table) ? hbase.describe(table, all) : hbase.describeNew(table, all).build();
  }
}
