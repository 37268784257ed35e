package dev.joist.cli.tools;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.joist.cli.options.BaseCommand;
import dev.joist.cli.options.Invocation;
import dev.joist.cli.options.ReadingOptions;
import dev.joist.dataset.Description;
import java.io.IOException;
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

  @Mixin private ReadingOptions reading;

  @Override
  protected int run(Invocation call) throws IOException {
    Description description = call.session().inspect(reading.input(path));
    call.terminal()
        .println(
            json
                ? new ObjectMapper()
                    .writerWithDefaultPrettyPrinter()
                    .writeValueAsString(description)
                : DescriptionText.of(description));
    call.tellNotes();
    return 0;
  }
}
