package dev.joist.cli.jobs;

import dev.joist.table.Table;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code joist convert}. */
@Command(
    name = "convert",
    description =
        "Write rows in another format or codec, in their order. To mapfile, it sorts by key.",
    footer = "%nExample: joist convert sales.csv --key id:int --format seq --codec zstd -o sales")
public final class ConvertPipeline extends TableCommand {
  @Mixin private InputOptions.OneOrMore inputs;

  @Option(
      names = {"-k", "--key"},
      order = 1,
      paramLabel = "KEY",
      description =
          "The columns that make the key of a SequenceFile, MapFile or HBase table (default: the first).")
  private List<String> key = new ArrayList<>();

  @Override
  protected Table rows() {
    checkOneRowKey(key);
    return key.isEmpty() ? inputs.together(earlier()) : inputs.together(earlier()).keyBy(all(key));
  }

  @Override
  protected InputOptions inputs() {
    return inputs;
  }
}
