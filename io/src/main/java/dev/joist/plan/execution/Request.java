package dev.joist.plan.execution;

import dev.joist.options.JobOptions;
import dev.joist.plan.binding.Plan;
import dev.joist.schema.KeyColumn;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A plan, where its rows go, and how its jobs run. */
public record Request(Plan plan, Output output, JobOptions options) {
  /** The columns that the output names. */
  List<String> references() {
    String rowKey = output.load().rowKey();
    return rowKey == null ? List.of() : KeyColumn.names(KeyColumn.parseList(rowKey), List.of());
  }

  /** The name of the plan's last step, if it has one. */
  @Nullable String step() {
    return plan instanceof Plan.Named named ? named.name() : null;
  }
}
