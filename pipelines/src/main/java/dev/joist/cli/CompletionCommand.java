package dev.joist.cli;

import dev.joist.command.Terminal;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** {@code joist completion}. */
@Command(
    name = "completion",
    description = "Print a completion script for bash.",
    footer = "%nExample: source <(joist completion)")
final class CompletionCommand implements Action {
  @Mixin HelpOption help;

  @Override
  public int run(Terminal terminal) throws IOException {
    CommandLine parser = Commands.parserForAll();
    offerLowerCase(parser.getCommandSpec());
    terminal.println(AutoComplete.bash("joist", parser).stripTrailing());
    return 0;
  }

  /** Picocli would offer an enum's constants as Java spells them. */
  private static void offerLowerCase(CommandSpec command) {
    for (OptionSpec option : List.copyOf(command.options())) {
      if (option.typeInfo().isEnum()) {
        command.remove(option);
        command.add(option.toBuilder().completionCandidates(words(option)).build());
      }
    }
    command.subcommands().values().forEach(inner -> offerLowerCase(inner.getCommandSpec()));
  }

  private static List<String> words(ArgSpec option) {
    return option.typeInfo().getEnumConstantNames().stream()
        .map(name -> name.toLowerCase(Locale.ROOT))
        .toList();
  }
}
