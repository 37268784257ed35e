package dev.joist.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joist.JoistException;
import dev.joist.UsageException;
import dev.joist.cli.options.BaseCommand;
import dev.joist.cli.options.Failures;
import dev.joist.cli.options.Terminal;
import dev.joist.runner.Warmup;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParseResult;

/** The entry point of {@code joist}. */
public final class Main {
  private static final int FAILED = 1;
  private static final int WRONG_CALL = 2;

  private Main() {}

  public static void main(String[] arguments) {
    Terminal terminal = processTerminal(arguments);
    if (arguments.length > 1) {
      Warmup.startStorage();
    }
    if (arguments.length > 2 && Commands.runsJobs(arguments[0])) {
      Warmup.start();
    }
    System.exit(run(arguments, terminal));
  }

  /**
   * Takes over this process's streams. Standard output is for data alone, whatever a library
   * prints.
   */
  static Terminal processTerminal(String... arguments) {
    boolean verbose =
        Arrays.stream(arguments).anyMatch(Set.of("--verbose", "--verbose=true", "-v")::contains);
    System.getProperties()
        .putIfAbsent("org.slf4j.simpleLogger.defaultLogLevel", verbose ? "info" : "off");
    Terminal terminal =
        new Terminal(
            System.in,
            new FileOutputStream(FileDescriptor.out),
            new PrintStream(new FileOutputStream(FileDescriptor.err), true, UTF_8),
            Boolean.getBoolean("joist.terminal"));
    System.setOut(
        verbose ? System.err : new PrintStream(OutputStream.nullOutputStream(), false, UTF_8));
    System.setErr(System.out);
    return terminal;
  }

  /** Runs one command, and returns its exit status. */
  public static int run(String[] arguments, Terminal terminal) {
    return reportingFailure(
        streams -> dispatch(ArgumentParser.typed(List.of(arguments)), streams), terminal);
  }

  private static int dispatch(ParseResult call, Terminal terminal) throws IOException {
    CommandSpec called = call.commandSpec();
    if (call.isUsageHelpRequested() || call.isVersionHelpRequested()) {
      terminal.println(call.isUsageHelpRequested() ? Help.of(called) : Commands.version());
      return 0;
    }
    if (called.userObject() instanceof BaseCommand command) {
      return execute(command, terminal, "");
    }
    if (called.userObject() instanceof Action action) {
      return action.run(terminal);
    }
    throw new UsageException(
        "a command is needed: %s; see %s --help"
            .formatted(String.join(", ", called.subcommands().keySet()), called.qualifiedName()));
  }

  /** Runs a command. Should it fail, {@code title} goes before a reason that blames no step. */
  static int execute(BaseCommand command, Terminal terminal, String title) {
    try {
      return command.execute(terminal);
    } catch (IOException | RuntimeException | VirtualMachineError | LinkageError e) {
      if (command.isVerbose()) {
        e.printStackTrace(terminal.err());
      }
      return report(e, terminal, title);
    }
  }

  static int reportingFailure(Action action, Terminal terminal) {
    try {
      return action.run(terminal);
    } catch (IOException | RuntimeException | VirtualMachineError | LinkageError e) {
      return report(e, terminal, "");
    }
  }

  private static int report(Throwable failure, Terminal terminal, String title) {
    if (failure instanceof Terminal.ClosedException) {
      return 0;
    }
    String blamed =
        JoistException.behind(failure)
            .map(JoistException::step)
            .map(step -> "step " + step + ": ")
            .orElse(title);
    terminal.err().println("joist: " + blamed + Failures.describe(failure));
    return JoistException.behind(failure).filter(UsageException.class::isInstance).isPresent()
        ? WRONG_CALL
        : FAILED;
  }
}
