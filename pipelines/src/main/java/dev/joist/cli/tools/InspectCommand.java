package dev.joist.cli.tools;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.joist.cli.options.BaseCommand;
import dev.joist.cli.options.Invocation;
import dev.joist.cli.options.ReadingOptions;
import dev.joist.dataset.ColumnStatistics;
import dev.joist.dataset.Description;
import java.io.IOException;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code joist inspect}. */
@Command(
    name = "inspect",
    description = "Show an input's format, columns and types, codec, key, counts and part sizes.")
public final class InspectCommand extends BaseCommand {
  @Parameters(
      paramLabel = "PATH",
      description = "A dataset, file, folder or glob. With no manifest, it is read to be counted.")
  private String path;

  @Option(names = "--json", order = 1, description = "Print one JSON object.")
  private boolean json;

  @Option(
      names = "--stats",
      order = 2,
      description =
          "Read everything, and show each column's type, missing values, least, greatest and roughly how many distinct.")
  private boolean stats;

  @Mixin private ReadingOptions reading;

  @Override
  protected int run(Invocation call) throws IOException {
    Description description = call.session().inspect(reading.input(path));
    List<ColumnStatistics> columns =
        stats ? call.session().statistics(reading.input(path)) : List.of();
    call.terminal()
        .println(json ? json(description, columns) : DescriptionText.of(description, columns));
    call.tellNotes();
    return 0;
  }

  private String json(Description description, List<ColumnStatistics> columns) throws IOException {
    ObjectMapper mapper = new ObjectMapper();
    ObjectNode object = mapper.valueToTree(description);
    if (stats) {
      object.putPOJO("stats", columns);
    }
    return mapper.writerWithDefaultPrettyPrinter().writeValueAsString(object);
  }
}
