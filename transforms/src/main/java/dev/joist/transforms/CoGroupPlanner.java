package dev.joist.transforms;

import dev.joist.Limits;
import dev.joist.UsageException;
import dev.joist.join.CoGroupJoin;
import dev.joist.join.JoinPlan;
import dev.joist.join.JoinShape;
import dev.joist.partition.Sizing;
import java.util.Objects;

/** Finds a plan whose groups {@code CoGroupByKey} can hold, both in bytes and in blocks. */
record CoGroupPlanner(JoinShape shape, Tuning tuning) implements PartitionBlocks.Planner {
  /** Room for the sample's error, and for keys that hash unevenly. */
  private static final int MARGIN = 2;

  @Override
  public JoinPlan plan(Survey survey) {
    Sizing sizing = tuning.sizing();
    int fewest =
        Math.max(
            sizing.joinGroups(survey.bytes()), Objects.requireNonNullElse(tuning.partitions(), 1));
    for (int groups = fewest; groups <= Limits.PARTITIONS; groups *= 2) {
      JoinPlan plan = new JoinPlan(shape, survey.samples(), groups);
      double bytes = plan.largestGroup();
      if (bytes > sizing.recordBytes()) {
        break;
      }
      // Blocks are half full on average at worst, but for each bundle's last; and none is empty.
      double blocks =
          Math.min(
              2 * bytes / sizing.blockSize(groups) + survey.bundles(), bytes / Survey.ROW_OVERHEAD);
      if (MARGIN * blocks <= CoGroupJoin.MAX_BLOCKS_IN_GROUP) {
        return plan;
      }
    }
    throw new UsageException(
        "a group of this join would be too large for CoGroupByKey, as when a key is huge on both sides; use the TAGGED strategy");
  }
}
