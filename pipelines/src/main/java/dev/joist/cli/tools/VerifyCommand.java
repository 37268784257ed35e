package dev.joist.cli.tools;

import dev.joist.Quantities;
import dev.joist.cli.options.BaseCommand;
import dev.joist.cli.options.Failures;
import dev.joist.cli.options.Invocation;
import dev.joist.cli.options.ReadingOptions;
import dev.joist.cli.options.Terminal;
import dev.joist.dataset.Findings;
import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** {@code joist verify}. */
@Command(
    name = "verify",
    description = "Read all of an input, and name each file that is damaged, missing or stray.")
public final class VerifyCommand extends BaseCommand {
  @Parameters(paramLabel = "PATH", description = "A dataset, file, folder or glob.")
  private String path;

  @Mixin private ReadingOptions reading;

  @Override
  protected int run(Invocation call) throws IOException {
    Findings found = call.session().verify(reading.input(path));
    Terminal terminal = call.terminal();
    for (String problem : found.problems()) {
      terminal.err().println("joist: " + Failures.oneLine(call.session().inUsersTerms(problem)));
    }
    call.tellNotes(found.notes());
    if (found.problems().isEmpty() && !call.isQuiet()) {
      terminal.println(
          "%s is sound: %s in %s"
              .formatted(
                  path,
                  Quantities.count(found.rows(), "row"),
                  Quantities.count(found.files(), "file")));
    }
    return found.problems().isEmpty() ? 0 : 1;
  }
}
