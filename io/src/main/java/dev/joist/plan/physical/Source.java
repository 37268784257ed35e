package dev.joist.plan.physical;

import dev.joist.core.block.Block;
import dev.joist.schema.Schema;
import dev.joist.source.read.FileTable;
import java.util.BitSet;
import org.apache.beam.sdk.values.PCollection;
import org.jspecify.annotations.Nullable;

/**
 * Rows that a job can read: from files, or in blocks from an earlier step of its own pipeline.
 *
 * @param number tells it from the plan's other sources, in counters and among rejected rows
 * @param flow null for files. Otherwise the table is a {@link BlockFile}'s
 * @param step the named step that reads them, if any
 */
public record Source(
    int number, FileTable table, Kind kind, @Nullable Flow flow, @Nullable String step) {
  public Source(int number, FileTable table, Kind kind, @Nullable Flow flow) {
    this(number, table, kind, flow, null);
  }

  Source inStep(@Nullable String name) {
    return new Source(number, table, kind, flow, name);
  }

  /** Where the rows come from. */
  public enum Kind {
    /** The user. */
    INPUT,
    /** An earlier job or step. */
    RESULT,
    /** An earlier job that has not run, because the plan is only being tried out. */
    PENDING
  }

  /**
   * Applies the steps that give blocks of packed rows, and of the tallies so far. There is at least
   * one block.
   */
  @FunctionalInterface
  public interface Flow {
    PCollection<Block> apply(Assembly assembly);
  }

  public Schema schema() {
    return table.schema();
  }

  /** Whether the client can sample it. */
  public boolean isStored() {
    return flow == null;
  }

  public Source with(FileTable other) {
    return new Source(number, other, kind, flow, step);
  }

  /** These rows for a job that uses only some columns. Call it last, since it hides the others. */
  public Source narrowed(BitSet required) {
    return with(table.narrowed(required));
  }
}
