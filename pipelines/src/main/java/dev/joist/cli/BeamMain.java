package dev.joist.cli;

import dev.joist.cli.options.BaseCommand;
import dev.joist.cli.options.JobCommand;
import dev.joist.cli.options.Terminal;
import dev.joist.template.BeamArguments;
import dev.joist.template.Template;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;

/**
 * Starts a pipeline from options in Beam's style. Each class of {@code dev.joist.beam} calls it.
 */
public final class BeamMain {
  private BeamMain() {}

  /** Runs a pipeline for a {@code main} method. */
  public static void launch(Class<? extends JobCommand> pipeline, String[] options) {
    if (BeamMain.class.getClassLoader().equals(ClassLoader.getSystemClassLoader())) {
      System.exit(run(pipeline, options, Main.processTerminal(options)));
    }
    // A host such as Flink loaded this class. Its JVM must live on, and it expects exceptions.
    try {
      command(new Template(pipeline), options)
          .execute(new Terminal(System.in, System.out, System.err, false));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Runs a pipeline, and returns its exit status. */
  public static int run(Class<? extends JobCommand> pipeline, String[] options, Terminal terminal) {
    return Main.reportingFailure(
        streams -> {
          Template template = new Template(pipeline);
          if (List.of(options).contains("--help")) {
            streams.println(TemplateCommand.describe(template));
            return 0;
          }
          return Main.execute(command(template, options), streams, "");
        },
        terminal);
  }

  private static BaseCommand command(Template template, String[] options) {
    List<String> arguments = BeamArguments.translate(template, List.of(options));
    return (BaseCommand) ArgumentParser.generated(arguments).commandSpec().userObject();
  }
}
