package dev.joist.cli.jobs;

import dev.joist.table.Table;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code joist sort}. */
@Command(
    name = "sort",
    description = "Sort rows into a stable total order: the parts, read in name order, are sorted.",
    footer = "%nExample: joist sort sales.csv --key region,amount:desc -o sorted.csv")
public final class SortPipeline extends TableCommand {
  @Mixin private InputOptions.OneOrMore inputs;

  @Option(
      names = {"-k", "--key"},
      order = 1,
      paramLabel = "KEY",
      description =
          "column[:type][:desc], several joined by commas. Types: text, int, number, date, date(PATTERN). With none, numbers go by value, then the rest as text.")
  private List<String> key = new ArrayList<>();

  @Option(
      names = "--split-points",
      order = 51,
      paramLabel = "FILE",
      description = "Partition as this _partitions file of Hadoop's does.")
  private @Nullable String splitPoints;

  @Override
  protected Table rows() {
    checkOneRowKey(key);
    Table sorted = inputs.together(earlier()).sortBy(all(key));
    sorted = dropsRepeats() ? sorted.unique() : sorted;
    return splitPoints == null ? sorted : sorted.withSplitPoints(splitPoints);
  }

  @Override
  protected boolean dropsRepeats() {
    return isUnique() && !isLoad();
  }

  @Override
  protected InputOptions inputs() {
    return inputs;
  }
}
