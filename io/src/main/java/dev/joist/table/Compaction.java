package dev.joist.table;

import static dev.joist.Wording.mark;

import dev.joist.UsageException;
import dev.joist.plan.execution.Output;
import dev.joist.plan.operator.change.Compact;
import java.util.List;
import java.util.stream.Stream;

/**
 * Rewrites an Iceberg table's small files, and those with deletes or out of its order, as sorted
 * files of its target size. The rows stay the same, and others may append meanwhile.
 *
 * <pre>{@code
 * Compaction.of("iceberg://lake/shop.orders").sortBy("id").write().run();
 * }</pre>
 */
public final class Compaction {
  private final Compact plan;

  private Compaction(Compact plan) {
    this.plan = plan;
  }

  /** The compaction of all partitions of a table. */
  public static Compaction of(String table) {
    return new Compaction(new Compact(table, List.of(), null, List.of(), null));
  }

  /** Makes this the table's sort order. Each is {@code column[:desc]}, or several with commas. */
  public Compaction sortBy(String... key) {
    return new Compaction(
        new Compact(plan.table(), Table.key(key), plan.fileBytes(), plan.filters(), null));
  }

  /** The size of the files, in place of the table's {@code write.target-file-size-bytes}. */
  public Compaction withFileBytes(long bytes) {
    if (bytes < 1) {
      throw new UsageException(mark("--file-bytes must be at least 1, not ") + bytes);
    }
    return new Compaction(new Compact(plan.table(), plan.key(), bytes, plan.filters(), null));
  }

  /** Only the partitions that may have a row for which a SQL expression is true. */
  public Compaction filter(String expression) {
    List<String> filters = Stream.concat(plan.filters().stream(), Stream.of(expression)).toList();
    return new Compaction(new Compact(plan.table(), plan.key(), plan.fileBytes(), filters, null));
  }

  /** The job, to run or to apply to a pipeline. */
  public Write write() {
    return Write.of(plan, plan.table(), Output.Content.ROWS).withOverwrite();
  }
}
