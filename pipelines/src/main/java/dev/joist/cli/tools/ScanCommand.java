package dev.joist.cli.tools;

import dev.joist.cli.options.Invocation;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code joist scan}. */
@Command(name = "scan", description = "Print the rows of a range of keys, in key order.")
public final class ScanCommand extends SearchCommand {
  @Option(names = "--from", order = 1, paramLabel = "K", description = "Start at this key.")
  private @Nullable String from;

  @Option(names = "--to", order = 2, paramLabel = "K", description = "Stop before this key.")
  private @Nullable String to;

  @Mixin private LimitOption limit;

  @Override
  protected int run(Invocation call) throws IOException {
    call.session().scan(input(), from, to, limit.rows(), printing.select(), printing.options());
    call.tellNotes();
    return 0;
  }
}
