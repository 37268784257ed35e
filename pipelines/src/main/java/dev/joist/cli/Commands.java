package dev.joist.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.joist.cli.jobs.BucketPipeline;
import dev.joist.cli.jobs.CompactPipeline;
import dev.joist.cli.jobs.ConvertPipeline;
import dev.joist.cli.jobs.DiffPipeline;
import dev.joist.cli.jobs.GenPipeline;
import dev.joist.cli.jobs.GroupPipeline;
import dev.joist.cli.jobs.JoinPipeline;
import dev.joist.cli.jobs.MergePipeline;
import dev.joist.cli.jobs.PackPipeline;
import dev.joist.cli.jobs.PairsPipeline;
import dev.joist.cli.jobs.SortPipeline;
import dev.joist.cli.jobs.UnpackPipeline;
import dev.joist.cli.options.JobCommand;
import dev.joist.cli.tools.CatCommand;
import dev.joist.cli.tools.GetCommand;
import dev.joist.cli.tools.HBaseCommand;
import dev.joist.cli.tools.InspectCommand;
import dev.joist.cli.tools.ReindexCommand;
import dev.joist.cli.tools.ScanCommand;
import dev.joist.cli.tools.VerifyCommand;
import dev.joist.serve.ServeCommand;
import dev.joist.template.Templates;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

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
          DiffPipeline.class,
          MergePipeline.class,
          CompactPipeline.class,
          ConvertPipeline.class,
          PairsPipeline.class,
          PackPipeline.class,
          UnpackPipeline.class,
          ReindexCommand.class,
          GenPipeline.class,
          CatCommand.class,
          InspectCommand.class,
          VerifyCommand.class,
          GetCommand.class,
          ScanCommand.class,
          ServeCommand.class,
          HBaseCommand.class);

  private static final List<Class<?>> ABOUT_JOIST =
      List.of(
          TemplateCommand.class,
          ClusterCommand.class,
          ExpansionServiceCommand.class,
          CompletionCommand.class,
          HelpCommand.class);

  private Commands() {}

  /** The commands that are pipelines. */
  public static Templates templates() {
    return Templates.among(ALL);
  }

  /** The parser for a call that starts with {@code name}. It only lists the other commands. */
  static CommandLine parserFor(String name) {
    return parser(name::equals);
  }

  static CommandLine parserForAll() {
    return parser(name -> true);
  }

  private static CommandLine parser(Predicate<String> isRead) {
    CommandSpec root =
        CommandSpec.create()
            .name("joist")
            .addOption(
                OptionSpec.builder("-h", "--help")
                    .usageHelp(true)
                    .description("Show this help.")
                    .build())
            .addOption(
                OptionSpec.builder("-V", "--version")
                    .versionHelp(true)
                    .description("Show the versions of Joist and its engines.")
                    .build());
    root.usageMessage()
        .description("Sorts, joins and looks up big keyed data on Apache Beam.")
        .footer("For a command's options: joist help COMMAND");
    CommandLine parser = new CommandLine(root);
    for (Class<?> type : Stream.concat(ALL.stream(), ABOUT_JOIST.stream()).toList()) {
      Command command = type.getAnnotation(Command.class);
      if (isRead.test(command.name())) {
        parser.addSubcommand(type);
      } else {
        CommandSpec listed = CommandSpec.create();
        listed.usageMessage().description(command.description()[0]);
        parser.addSubcommand(command.name(), listed);
      }
    }
    return parser;
  }

  /** Whether the command of this name starts a runner. */
  static boolean runsJobs(String name) {
    return ALL.stream()
        .anyMatch(
            type ->
                JobCommand.class.isAssignableFrom(type)
                    && type.getAnnotation(Command.class).name().equals(name));
  }

  static String version() throws IOException {
    try (InputStream in = requireNonNull(Commands.class.getResourceAsStream("version.txt"))) {
      return new String(in.readAllBytes(), UTF_8).strip();
    }
  }
}
