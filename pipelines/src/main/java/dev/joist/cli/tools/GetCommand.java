package dev.joist.cli.tools;

import dev.joist.cli.options.Invocation;
import java.io.IOException;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** {@code joist get}. */
@Command(name = "get", description = "Print every row of some keys.")
public final class GetCommand extends SearchCommand {
  @Parameters(
      index = "1..*",
      arity = "1..*",
      paramLabel = "KEY",
      description =
          "A key of several columns is one CSV row, or the start of one. Put -- before a key that starts with a dash.")
  private List<String> keys;

  @Override
  protected int run(Invocation call) throws IOException {
    List<String> absent = call.session().get(input(), keys, printing.select(), printing.options());
    absent.forEach(key -> call.terminal().err().println("Key not found: " + key));
    call.tellNotes();
    return absent.isEmpty() ? 0 : 1;
  }
}
