package dev.joist.cli.tools;

import dev.joist.Quantities;
import dev.joist.cli.options.BaseCommand;
import dev.joist.cli.options.Invocation;
import java.io.IOException;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** {@code joist reindex}. */
@Command(
    name = "reindex",
    description = "Rebuild a MapFile's lost or damaged index from its data.",
    footer = "%nExample: joist reindex crawldb/part-00000")
public final class ReindexCommand extends BaseCommand {
  @Parameters(
      paramLabel = "MAPFILE",
      arity = "1..*",
      description = "A MapFile's folder, or a job's folder of them.")
  private List<String> names;

  @Override
  protected int run(Invocation call) throws IOException {
    call.session()
        .reindex(
            names,
            (folder, records) ->
                call.tell(folder + ": indexed " + Quantities.count(records, "record")));
    return 0;
  }
}
