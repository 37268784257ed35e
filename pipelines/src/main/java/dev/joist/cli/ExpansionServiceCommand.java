package dev.joist.cli;

import dev.joist.cli.options.HelpOption;
import dev.joist.cli.options.Terminal;
import dev.joist.runner.expansion.ExpansionServer;
import dev.joist.runner.expansion.WorkerEnvironment;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code joist expansion-service}. */
@Command(
    name = "expansion-service",
    description = "Offer the transforms to Beam's other SDKs and to Beam YAML.")
final class ExpansionServiceCommand implements Action {
  @Option(
      names = "--port",
      order = 1,
      paramLabel = "P",
      description = "The port on 127.0.0.1 (default: 8097); 0 takes a free one.")
  private int port = 8097;

  @Option(
      names = "--environment",
      order = 2,
      paramLabel = "loopback|docker",
      description =
          "Where Joist's steps run: in this process (the default), or in Beam's Java container on each worker.")
  private WorkerEnvironment environment = WorkerEnvironment.LOOPBACK;

  /** It is read before the call is parsed, since logging starts first. */
  @Option(
      names = {"-v", "--verbose"},
      order = 3,
      description = "Print Beam's logs.")
  boolean verbose;

  @Mixin HelpOption help;

  @Override
  public int run(Terminal terminal) throws IOException {
    try (ExpansionServer server =
        ExpansionServer.start(port, environment, ExpansionServiceCommand::scratch)) {
      terminal.err().println("Serving Joist's transforms at " + server.address());
      server.awaitEnd();
    }
    return 0;
  }

  /** It stays empty when Joist runs from jars, as the launcher has it do. */
  private static Path scratch() throws IOException {
    Path folder = Files.createTempDirectory("joist-");
    folder.toFile().deleteOnExit();
    return folder;
  }
}
