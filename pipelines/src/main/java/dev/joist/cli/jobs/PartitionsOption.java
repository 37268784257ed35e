package dev.joist.cli.jobs;

import dev.joist.options.JobOptions;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** {@code --partitions}, for the pipelines that can shuffle into any number of parts. */
final class PartitionsOption {
  @Option(
      names = "--partitions",
      order = 50,
      paramLabel = "N",
      description =
          "Shuffle the rows into this many parts. By default, the number follows from the data and the cores.")
  private @Nullable Integer partitions;

  JobOptions applyTo(JobOptions options) {
    return options.withPartitions(partitions);
  }
}
