package dev.joist.plan.logical;

import dev.joist.schema.RowKey;
import dev.joist.schema.Schema;
import dev.joist.source.read.FileTable;
import java.util.List;
import java.util.stream.Stream;

/**
 * Rows that a job can read as they are: a table's files, a collection, or the kept result of an
 * earlier job.
 *
 * @param conditions those that have been pushed into it
 */
public record Scan(Provider provider, FileTable table, RowKey key, List<Conjunct> conditions)
    implements Operation {
  /** Where the rows come from. Scans of one table have the same one. */
  public interface Provider {}

  public static Node of(Provider provider, FileTable table, RowKey key) {
    return Node.of(new Scan(provider, table, key, List.of()), List.of());
  }

  /** This scan with further conditions. */
  public Scan where(List<Conjunct> more) {
    return new Scan(
        provider,
        table,
        key,
        Stream.concat(conditions.stream(), more.stream()).distinct().toList());
  }

  /** The table's rows that pass the conditions. */
  public FileTable filtered() {
    return conditions.isEmpty()
        ? table
        : table.through(new Filter(conditions, schema()).step(), schema());
  }

  /** Whether some rows are files of no bytes, which have no columns of their own. */
  public static boolean isBlank(Node rows) {
    return rows.operation() instanceof Scan scan
        ? scan.table.files().isEmpty()
        : rows.operation() instanceof RowOperation
            && !(rows.operation() instanceof Project)
            && isBlank(rows.input());
  }

  @Override
  public Schema schema() {
    return table.schema();
  }

  @Override
  public String describe() {
    return "Scan "
        + schema().name()
        + (conditions.isEmpty() ? "" : " where " + Conjunct.describe(conditions, schema()));
  }

  @Override
  public RowKey key(List<Node> inputs) {
    return key;
  }
}
