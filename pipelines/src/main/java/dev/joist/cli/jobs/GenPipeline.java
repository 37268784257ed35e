package dev.joist.cli.jobs;

import dev.joist.table.Table;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code joist gen}. */
@Command(
    name = "gen",
    description = "Generate TeraSort's 100-byte records, printable and ending in a newline.",
    footer = "%nExample: joist gen tera --rows 10000000 -o unsorted")
public final class GenPipeline extends PipelineCommand {

  /** What can be generated. */
  enum Kind {
    TERA
  }

  @Parameters(paramLabel = "KIND", description = "tera.")
  private Kind kind;

  @Option(
      names = "--rows",
      order = 1,
      required = true,
      paramLabel = "N",
      description = "How many records.")
  private long rows;

  @Option(
      names = "--seed",
      order = 2,
      paramLabel = "N",
      description = "The same seed gives the same records (default: 0).")
  private long seed;

  @Override
  protected Table table() {
    return switch (kind) {
      case TERA -> Table.teraRecords(rows, seed);
    };
  }
}
