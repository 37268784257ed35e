package dev.joist.plan.operator.change;

import dev.joist.core.block.Tally;
import dev.joist.engine.Counters;
import java.util.Locale;

/** The rows that a merge has inserted, updated and deleted, and the changes that came too late. */
public final class MergeCounts {
  private static final String PARTITIONS = "merge-partitions";
  private static final String INSERTED = "merge-inserted";
  private static final String UPDATED = "merge-updated";
  private static final String DELETED = "merge-deleted";
  private static final String STALE = "merge-stale";

  private long inserted;
  private long updated;
  private long deleted;
  private long stale;

  /** Whether a finished job has merged. */
  public static boolean areIn(Counters job) {
    return job.get(PARTITIONS) > 0;
  }

  /** Adds those of a finished job. */
  public MergeCounts add(Counters job) {
    inserted += job.get(INSERTED);
    updated += job.get(UPDATED);
    deleted += job.get(DELETED);
    stale += job.get(STALE);
    return this;
  }

  /** Counts a change by whether its key had a row before it, and has one after it. */
  void addChange(boolean hadRow, boolean hasRow) {
    inserted += !hadRow && hasRow ? 1 : 0;
    updated += hadRow && hasRow ? 1 : 0;
    deleted += hadRow && !hasRow ? 1 : 0;
  }

  void addStale(long changes) {
    stale += changes;
  }

  /** Hands over those of one partition. */
  void report(Tally tally) {
    tally.add(PARTITIONS, 1);
    tally.add(INSERTED, inserted);
    tally.add(UPDATED, updated);
    tally.add(DELETED, deleted);
    tally.add(STALE, stale);
  }

  public long inserted() {
    return inserted;
  }

  public long updated() {
    return updated;
  }

  public long deleted() {
    return deleted;
  }

  public long stale() {
    return stale;
  }

  /** As a summary shows them. */
  public String describe() {
    return String.format(
        Locale.ROOT,
        "%,d inserted, %,d updated, %,d deleted, %,d stale",
        inserted,
        updated,
        deleted,
        stale);
  }
}
