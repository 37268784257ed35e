package dev.joist.cli.jobs;

import dev.joist.table.Table;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that keep only some rows of a pipeline's result. */
final class ResultOptions {
  @Option(
      names = "--having",
      order = 62,
      paramLabel = "EXPR",
      description =
          "Keep only the rows of the result for which a SQL expression is true. Repeatable.")
  private List<String> having = new ArrayList<>();

  @Option(
      names = "--limit",
      order = 63,
      paramLabel = "N",
      description = "Keep only the first N rows of the result.")
  private @Nullable Long limit;

  Table applyTo(Table result) {
    Table kept = result;
    for (String condition : having) {
      kept = kept.having(condition);
    }
    return limit == null ? kept : kept.limit(limit);
  }
}
