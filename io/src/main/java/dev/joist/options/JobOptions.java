package dev.joist.options;

import static dev.joist.Wording.mark;

import dev.joist.Limits;
import dev.joist.UsageException;
import dev.joist.block.BlockCompression;
import dev.joist.core.expression.Expression;
import dev.joist.partition.Sizing;
import java.io.Serializable;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * How the jobs of a plan are cut up and guarded. It is immutable. Null is automatic, or no guard.
 */
public final class JobOptions implements Serializable, Cloneable {
  /** Nothing is stated. */
  public static final JobOptions DEFAULT = new JobOptions();

  private @Nullable Integer partitions;
  private @Nullable Sizing workers;
  private BlockCompression compression = BlockCompression.NONE;
  private @Nullable Long splitBytes;
  private boolean wholeFiles;
  private @Nullable String tempLocation;
  private @Nullable String rejects;
  private @Nullable Long maxRejects;
  private @Nullable Long minRows;
  private @Nullable Long maxRows;
  private List<String> checks = List.of();

  private boolean rewrites = true;

  private JobOptions() {}

  /** The number of parts that rows are shuffled into. */
  public JobOptions withPartitions(@Nullable Integer value) {
    if (value != null) {
      Limits.checkPartitions("--partitions", value);
    }
    return with(copy -> copy.partitions = value);
  }

  /** The workers that a pipeline is planned for. By default, one like this JVM. */
  public JobOptions withWorkers(@Nullable Sizing value) {
    return with(copy -> copy.workers = value);
  }

  /** How shuffled and spilled data is stored. */
  public JobOptions withCompression(BlockCompression value) {
    return with(copy -> copy.compression = value);
  }

  /** The stored size of a split, and of a reading task. */
  public JobOptions withSplitBytes(@Nullable Long value) {
    checkAtLeast(1, "--split-bytes", value);
    return with(copy -> copy.splitBytes = value);
  }

  /** Whether each text file is read from its start to its end, in one task. */
  public JobOptions withWholeFiles(boolean value) {
    return with(copy -> copy.wholeFiles = value);
  }

  /** A folder that all workers see, for piped data and the results between jobs. */
  public JobOptions withTempLocation(@Nullable String value) {
    return with(copy -> copy.tempLocation = value);
  }

  /** A CSV file in which bad rows are set aside. Without one, the first stops the job. */
  public JobOptions withRejects(@Nullable String value) {
    return with(copy -> copy.rejects = value);
  }

  /** The most rows that may be set aside. With more, the job fails before it publishes. */
  public JobOptions withMaxRejects(@Nullable Long value) {
    checkAtLeast(0, "--max-rejects", value);
    return with(copy -> copy.maxRejects = value);
  }

  /** The fewest rows that the output may have. With fewer, the job fails before it publishes. */
  public JobOptions withMinRows(@Nullable Long value) {
    checkAtLeast(0, "--min-rows", value);
    return with(copy -> copy.minRows = value);
  }

  /**
   * The most rows that the output may have. With more, the job shows a few and fails before it
   * publishes.
   */
  public JobOptions withMaxRows(@Nullable Long value) {
    checkAtLeast(0, "--max-rows", value);
    return with(copy -> copy.maxRows = value);
  }

  /**
   * SQL expressions that must be true of each row of the output, or the job fails in the same way.
   */
  public JobOptions withChecks(List<String> expressions) {
    expressions.forEach(Expression::parse);
    return with(copy -> copy.checks = List.copyOf(expressions));
  }

  /**
   * Whether rules rewrite the plan, as they do by default. Without them it gives the same rows, but
   * more slowly.
   */
  public JobOptions withRewrites(boolean value) {
    return with(copy -> copy.rewrites = value);
  }

  public boolean rewrites() {
    return rewrites;
  }

  public @Nullable Integer partitions() {
    return partitions;
  }

  public @Nullable Sizing workers() {
    return workers;
  }

  public BlockCompression compression() {
    return compression;
  }

  public @Nullable Long splitBytes() {
    return splitBytes;
  }

  public boolean wholeFiles() {
    return wholeFiles;
  }

  public @Nullable String tempLocation() {
    return tempLocation;
  }

  public @Nullable String rejects() {
    return rejects;
  }

  public @Nullable Long maxRejects() {
    return maxRejects;
  }

  public @Nullable Long minRows() {
    return minRows;
  }

  public @Nullable Long maxRows() {
    return maxRows;
  }

  public List<String> checks() {
    return checks;
  }

  private static void checkAtLeast(int least, String option, @Nullable Long value) {
    if (value != null && value < least) {
      throw new UsageException(mark(option) + " must be at least " + least);
    }
  }

  private JobOptions with(Consumer<JobOptions> change) {
    try {
      JobOptions copy = (JobOptions) clone();
      change.accept(copy);
      return copy;
    } catch (CloneNotSupportedException e) {
      throw new AssertionError(e);
    }
  }
}
