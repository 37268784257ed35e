package dev.joist.cli.jobs;

import dev.joist.UsageException;
import dev.joist.table.Grouping;
import dev.joist.table.Table;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code joist group}. */
@Command(
    name = "group",
    description =
        "Group by one key and order each group by another; keep its first rows, or sum it up.",
    footer = "%nExample: joist group sales.csv --by region --order amount:desc --first 3")
public final class GroupPipeline extends TableCommand {
  @Mixin private InputOptions.OneOrMore inputs;

  @Option(
      names = "--by",
      order = 1,
      paramLabel = "KEY",
      description =
          "What makes a group: column[:type][:desc], several joined by commas. Without it, all rows are one group.")
  private List<String> by = new ArrayList<>();

  @Option(
      names = "--order",
      order = 2,
      paramLabel = "KEY",
      description = "The order within a group. By default, the input's.")
  private List<String> order = new ArrayList<>();

  @Option(
      names = "--first",
      order = 3,
      paramLabel = "N",
      description = "Keep N rows of each group.")
  private @Nullable Integer first;

  @Option(
      names = "--agg",
      order = 4,
      paramLabel = "LIST",
      description =
          "One row for each group: count, count(x), count(distinct x), sum(x), avg(x), median(x), quantile_cont(x, 0.95), stddev(x), min(x), max(x), min_by(x, y), max_by(x, y), first(x), last(x), list(x), string_agg(x, ','); each may end in filter (where EXPR). A named item may be an expression, as in rate = sum(a) / count(*).")
  private List<String> agg = new ArrayList<>();

  @Option(
      names = "--window",
      order = 5,
      paramLabel = "LIST",
      description =
          "More columns for each row: row_number(), rank(), dense_rank(), lag(x[, n[, default]]), lead(x[, n[, default]]), fill(x), session(time, 30m); and count, sum, min, max and avg, up to the row or over () or over (rows|range between 6 preceding and current row).")
  private List<String> window = new ArrayList<>();

  @Override
  protected Table rows() {
    if (!agg.isEmpty() && !window.isEmpty()) {
      throw new UsageException(
          "give --agg or --window, not both; a job file can do one after the other");
    }
    if (by.isEmpty() && agg.isEmpty() && window.isEmpty()) {
      throw new UsageException("group needs --by, or else --agg or --window for the whole input");
    }
    Grouping groups = inputs.together(earlier()).groupBy(all(by)).orderBy(all(order));
    groups = first == null ? groups : groups.first(first);
    return agg.isEmpty() ? groups.window(all(window)) : groups.aggregate(all(agg));
  }

  @Override
  protected InputOptions inputs() {
    return inputs;
  }
}
