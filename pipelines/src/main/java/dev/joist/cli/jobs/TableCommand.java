package dev.joist.cli.jobs;

import dev.joist.options.JobOptions;
import dev.joist.table.Table;
import picocli.CommandLine.Mixin;

/**
 * A pipeline that may shuffle its rows into any number of parts, and keep only some of its result.
 */
public abstract class TableCommand extends PipelineCommand {
  @Mixin private PartitionsOption partitions;
  @Mixin private ResultOptions kept;

  protected abstract InputOptions inputs();

  /** The command's result, before {@code --having} and {@code --limit}. */
  protected abstract Table rows();

  @Override
  protected final Table table() {
    return kept.applyTo(rows());
  }

  @Override
  protected final JobOptions jobs(JobOptions usual) {
    return partitions.applyTo(inputs().applyTo(usual));
  }
}
