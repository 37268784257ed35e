package dev.joist.cli.jobs;

import dev.joist.UsageException;
import dev.joist.options.JobOptions;
import dev.joist.table.Table;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code joist bucket}. */
@Command(
    name = "bucket",
    description =
        "Write hash buckets, each sorted: the input of a join without a shuffle, or of lookups.",
    footer = "%nExample: joist bucket orders.csv --key customer_id --like customers -o orders")
public final class BucketPipeline extends PipelineCommand {
  @Option(
      names = {"-k", "--key"},
      order = 1,
      paramLabel = "KEY",
      description = "column[:type], several joined by commas.")
  private List<String> key = new ArrayList<>();

  @Option(
      names = "--buckets",
      order = 2,
      paramLabel = "N",
      description = "The number of buckets. By default, a power of two that suits the data.")
  private @Nullable Integer buckets;

  @Option(
      names = "--like",
      order = 3,
      paramLabel = "DATASET",
      description = "Take the count, the hash and the key's types from this bucketed dataset.")
  private @Nullable String like;

  @Mixin private InputOptions.OneOrMore inputs;

  @Override
  protected Table table() {
    if (like != null && buckets != null) {
      throw new UsageException("give --buckets or --like, not both");
    }
    Table rows = inputs.together(earlier());
    if (like != null) {
      return rows.bucketLike(like, all(key));
    }
    return buckets == null ? rows.bucketBy(all(key)) : rows.bucketBy(buckets, all(key));
  }

  @Override
  protected JobOptions jobs(JobOptions usual) {
    return inputs.applyTo(usual);
  }
}
