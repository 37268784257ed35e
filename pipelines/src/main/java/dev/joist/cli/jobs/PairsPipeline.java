package dev.joist.cli.jobs;

import dev.joist.table.Table;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code joist pairs}. */
@Command(
    name = "pairs",
    description = "Count neighbouring words within a line, split on spaces and commas.",
    footer = "%nExample: joist pairs book.txt --format seq -o pairs")
public final class PairsPipeline extends TableCommand {
  @Mixin private InputOptions.OneOrMore inputs;

  @Option(names = "--leading", order = 1, description = "Count only each line's first two words.")
  private boolean leading;

  @Override
  protected Table rows() {
    return inputs.togetherAs(earlier(), "lines").wordPairs(leading ? 2 : Integer.MAX_VALUE);
  }

  @Override
  protected InputOptions inputs() {
    return inputs;
  }
}
