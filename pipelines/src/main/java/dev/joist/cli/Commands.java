package dev.joist.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.joist.command.JobCommand;
import dev.joist.generate.GenPipeline;
import dev.joist.joining.JoinPipeline;
import dev.joist.look.CatCommand;
import dev.joist.look.GetCommand;
import dev.joist.look.InspectCommand;
import dev.joist.look.ScanCommand;
import dev.joist.look.VerifyCommand;
import dev.joist.pipeline.BucketPipeline;
import dev.joist.pipeline.ConvertPipeline;
import dev.joist.pipeline.GroupPipeline;
import dev.joist.pipeline.SortPipeline;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;

/**
 * The subcommands. Reading a command's options takes time, so only the one that is called is read.
 */
public final class Commands {
  private static final List<Class<?>> ALL =
      List.of(
          SortPipeline.class,
          JoinPipeline.class,
          BucketPipeline.class,
          GroupPipeline.class,
          ConvertPipeline.class,
          GenPipeline.class,
          CatCommand.class,
          InspectCommand.class,
          VerifyCommand.class,
          GetCommand.class,
          ScanCommand.class);

  private Commands() {}

  /** The parser for a call that starts with {@code name}. It only lists the other commands. */
  static CommandLine parserFor(String name) {
    CommandSpec root =
        CommandSpec.create()
            .name("joist")
            .mixinStandardHelpOptions(true)
            .versionProvider(Commands::version);
    root.usageMessage()
        .width(100)
        .synopsisSubcommandLabel("COMMAND")
        .description("Sorts, joins and looks up big keyed data on Apache Beam.")
        .footer("%nFor a command's options: joist COMMAND --help");
    CommandLine parser = new CommandLine(root);
    for (Class<?> type : ALL) {
      Command command = type.getAnnotation(Command.class);
      if (command.name().equals(name)) {
        parser.addSubcommand(type);
      } else {
        CommandSpec listed = CommandSpec.create();
        listed.usageMessage().description(command.description()[0]);
        parser.addSubcommand(command.name(), listed);
      }
    }
    // Options repeat after --for, and a name that starts with @ is a name.
    return parser
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setOverwrittenOptionsAllowed(true)
        .setExpandAtFiles(false);
  }

  /** Whether the command of this name starts a runner. */
  static boolean runsJobs(String name) {
    return ALL.stream()
        .anyMatch(
            type ->
                JobCommand.class.isAssignableFrom(type)
                    && type.getAnnotation(Command.class).name().equals(name));
  }

  private static String[] version() throws IOException {
    try (InputStream in = requireNonNull(Commands.class.getResourceAsStream("version.txt"))) {
      return new String(in.readAllBytes(), UTF_8).strip().split("\n", -1);
    }
  }
}
