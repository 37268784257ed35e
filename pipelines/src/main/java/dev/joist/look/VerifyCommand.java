package dev.joist.look;

import dev.joist.command.BaseCommand;
import dev.joist.command.Inputs;
import dev.joist.command.ReadingOptions;
import dev.joist.command.Session;
import dev.joist.command.Summary;
import dev.joist.command.Terminal;
import dev.joist.verify.Findings;
import dev.joist.verify.Verifier;
import java.io.IOException;
import java.util.List;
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
  protected int run(Session session) throws IOException {
    Findings found =
        new Verifier(
                session.storage(),
                file -> new Inputs(session, reading, List.of(file)).shown(List.of()))
            .verify(path);
    Terminal terminal = session.terminal();
    for (String problem : found.problems()) {
      terminal
          .err()
          .println("joist: " + session.inUsersTerms(problem).replaceAll("\\s*\\R\\s*", " "));
    }
    if (!session.isQuiet()) {
      found.notes().stream().distinct().forEach(note -> terminal.err().println("note:   " + note));
      if (found.problems().isEmpty()) {
        terminal.println(
            "%s is sound: %s in %s"
                .formatted(
                    path,
                    Summary.count(found.rows(), "row"),
                    Summary.count(found.files(), "file")));
      }
    }
    return found.problems().isEmpty() ? 0 : 1;
  }
}
