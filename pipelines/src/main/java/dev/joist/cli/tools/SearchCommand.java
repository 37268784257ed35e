package dev.joist.cli.tools;

import dev.joist.cli.options.BaseCommand;
import dev.joist.cli.options.BytesOption;
import dev.joist.cli.options.ReadingOptions;
import dev.joist.options.Input;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** What {@code get} and {@code scan} share: what is searched, and how the rows are shown. */
abstract class SearchCommand extends BaseCommand {
  @Parameters(
      index = "0",
      paramLabel = "DATASET",
      description = "A sorted or bucketed dataset, MapFiles or hbase://TABLE.")
  private String path;

  @Option(
      names = "--where",
      order = 10,
      paramLabel = ReadingOptions.WHERE_LABEL,
      description = ReadingOptions.WHERE_DESCRIPTION)
  private List<String> conditions = new ArrayList<>();

  @Mixin private BytesOption bytes;

  @Mixin PrintOptions printing;

  /** What is searched, with the conditions that its rows must pass. */
  final Input input() {
    return new Input(path, bytes.options().withConditions(conditions));
  }
}
