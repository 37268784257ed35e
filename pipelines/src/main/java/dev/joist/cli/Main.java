package dev.joist.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joist.UsageException;
import dev.joist.command.BaseCommand;
import dev.joist.command.Failures;
import dev.joist.command.Terminal;
import dev.joist.runner.Warmup;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.UnmatchedArgumentException;

/** The entry point of {@code joist}. */
public final class Main {
  private static final int FAILED = 1;
  private static final int WRONG_CALL = 2;

  private Main() {}

  public static void main(String[] arguments) {
    List<String> words = List.of(arguments);
    Terminal terminal = processTerminal(words.contains("--verbose") || words.contains("-v"));
    if (words.size() > 2 && Commands.runsJobs(words.get(0))) {
      Warmup.start();
    }
    System.exit(run(arguments, terminal));
  }

  /** Takes over the streams of this process. */
  static Terminal processTerminal(boolean verbose) {
    System.getProperties()
        .putIfAbsent("org.slf4j.simpleLogger.defaultLogLevel", verbose ? "info" : "off");
    Terminal terminal =
        new Terminal(
            System.in,
            new FileOutputStream(FileDescriptor.out),
            new PrintStream(new FileOutputStream(FileDescriptor.err), true, UTF_8),
            Boolean.getBoolean("joist.terminal"));
    // Standard output is for data alone, whatever a library prints.
    System.setOut(
        verbose ? System.err : new PrintStream(OutputStream.nullOutputStream(), false, UTF_8));
    System.setErr(System.out);
    return terminal;
  }

  /** Runs one command, and returns its exit status. */
  public static int run(String[] arguments, Terminal terminal) {
    CommandLine parser = Commands.parserFor(arguments.length == 0 ? "" : arguments[0]);
    parser
        .setOut(new PrintWriter(terminal.out(), true, UTF_8))
        .setColorScheme(CommandLine.Help.defaultColorScheme(CommandLine.Help.Ansi.OFF));
    BaseCommand command;
    try {
      ParseResult parsed = parser.parseArgs(arguments);
      if (CommandLine.printHelpIfRequested(parsed)) {
        return 0;
      }
      List<CommandLine> path = parsed.asCommandLineList();
      CommandLine last = path.get(path.size() - 1);
      if (!(last.getCommandSpec().userObject() instanceof BaseCommand called)) {
        terminal.err().print(last.getUsageMessage());
        return WRONG_CALL;
      }
      command = called;
    } catch (ParameterException e) {
      terminal.err().println("joist: " + wrongCall(e));
      return WRONG_CALL;
    }
    return execute(command, terminal);
  }

  private static int execute(BaseCommand command, Terminal terminal) {
    try {
      return command.execute(terminal);
    } catch (Terminal.ClosedException e) {
      return 0;
    } catch (IOException | RuntimeException | VirtualMachineError | LinkageError e) {
      if (command.isVerbose()) {
        e.printStackTrace(terminal.err());
      }
      terminal.err().println("joist: " + Failures.describe(e));
      return Failures.joistCause(e).filter(UsageException.class::isInstance).isPresent()
          ? WRONG_CALL
          : FAILED;
    }
  }

  private static String wrongCall(ParameterException failure) {
    if (Failures.joistCause(failure).isPresent()) {
      return Failures.describe(failure);
    }
    List<String> near =
        failure instanceof UnmatchedArgumentException unmatched
            ? unmatched.getSuggestions()
            : List.of();
    return "%s;%s see %s --help"
        .formatted(
            String.valueOf(failure.getMessage()).replaceAll("\\s*\\R\\s*", " "),
            near.isEmpty() ? "" : " did you mean " + near.get(0) + "? If not,",
            failure.getCommandLine().getCommandSpec().qualifiedName());
  }
}
