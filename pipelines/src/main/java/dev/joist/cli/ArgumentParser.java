package dev.joist.cli;

import dev.joist.JoistException;
import dev.joist.Typos;
import dev.joist.UsageException;
import dev.joist.cli.options.Failures;
import dev.joist.cli.options.ReadingOptions;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.UnmatchedArgumentException;

/** Reads a call, and turns a wrong one into a {@link UsageException}. */
final class ArgumentParser {
  /** Stands for a lone "--". Picocli would take the value in {@code --null=--} for one too. */
  private static final String END_OF_OPTIONS = "\0";

  private static final Pattern CHOICES =
      Pattern.compile("\\[([A-Z0-9_, ]+)] \\(case-insensitive\\)");

  private record Use(OptionSpec option, Object input) {}

  private ArgumentParser() {}

  /** A call as a person types it, where an option in the place of a value is a slip. */
  static ParseResult typed(List<String> arguments) {
    return parse(parserFor(arguments), arguments);
  }

  /** A call made from a template, whose values may be any text. */
  static ParseResult generated(List<String> arguments) {
    return parse(parserFor(arguments).setAllowOptionsAsOptionParameters(true), arguments);
  }

  private static CommandLine parserFor(List<String> arguments) {
    // Options repeat after --for, and a name that starts with @ is a name.
    return Commands.parserFor(arguments.isEmpty() ? "" : arguments.get(0))
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setOverwrittenOptionsAllowed(true)
        .setExpandAtFiles(false)
        .setEndOfOptionsDelimiter(END_OF_OPTIONS);
  }

  /** Returns what was given to the innermost command. */
  private static ParseResult parse(CommandLine parser, List<String> arguments) {
    String[] words = arguments.toArray(String[]::new);
    if (arguments.contains("--")) {
      words[arguments.indexOf("--")] = END_OF_OPTIONS;
    }
    try {
      ParseResult parsed = parser.parseArgs(words);
      while (parsed.hasSubcommand() && !parsed.isUsageHelpRequested()) {
        parsed = parsed.subcommand();
      }
      refuseContradictions(parsed);
      return parsed;
    } catch (ParameterException e) {
      throw new UsageException(wrongCall(e, List.of(words)).replace(END_OF_OPTIONS, "--"), e);
    }
  }

  private static void refuseContradictions(ParseResult parsed) {
    Map<OptionSpec, Integer> counts = new HashMap<>();
    Map<Use, Integer> firsts = new HashMap<>();
    Object input = "all";
    for (OptionSpec option : parsed.matchedOptions()) {
      if (option.isMultiValue()) {
        continue;
      }
      int nth = counts.merge(option, 1, Integer::sum) - 1;
      List<Object> values = option.typedValues();
      if (option.longestName().equals(ReadingOptions.FOR)) {
        input = values.get(nth);
        continue;
      }
      Use use = new Use(option, ReadingOptions.declares(option) ? input : "all");
      int first = firsts.computeIfAbsent(use, unused -> nth);
      if (!values.get(first).equals(values.get(nth))) {
        throw new UsageException(
            "%s is given twice, as '%s' and as '%s'; %s"
                .formatted(
                    option.longestName(),
                    option.stringValues().get(first),
                    option.stringValues().get(nth),
                    ReadingOptions.declares(option)
                        ? "put --for N before the one that is for input N"
                        : "it takes one value"));
      }
    }
  }

  private static String wrongCall(ParameterException failure, List<String> words) {
    if (JoistException.behind(failure).isPresent()) {
      return Failures.describe(failure);
    }
    String message =
        CHOICES
            .matcher(String.valueOf(failure.getMessage()))
            .replaceAll(choices -> choices.group(1).toLowerCase(Locale.ROOT));
    Optional<String> near = Optional.empty();
    CommandSpec command = failure.getCommandLine().getCommandSpec();
    Optional<String> unknown = unknownOption(words, command);
    if (unknown.isPresent()) {
      boolean early = words.indexOf(unknown.get()) < words.indexOf(command.name());
      message =
          (early
                  ? "there is no option '%s' before the command; options follow it"
                  : "there is no option '%s'")
              .formatted(unknown.get());
      near = early ? Optional.empty() : nearest(unknown.get(), command);
    } else if (failure instanceof UnmatchedArgumentException unmatched
        && !unmatched.getUnmatched().isEmpty()) {
      String word = unmatched.getUnmatched().get(0);
      boolean wantsCommand = !failure.getCommandLine().getSubcommands().isEmpty();
      message =
          (unmatched.isUnknownOption()
                  ? "there is no option '%s'"
                  : wantsCommand ? "there is no command '%s'" : "'%s' is one argument too many")
              .formatted(word);
      near = nearest(word, failure.getCommandLine().getCommandSpec());
    }
    return "%s;%s see %s --help"
        .formatted(
            message,
            near.map(name -> " did you mean " + name + "? If not,").orElse(""),
            failure.getCommandLine().getCommandSpec().qualifiedName());
  }

  /** The words after an unknown option are misread too, and picocli may complain of those. */
  private static Optional<String> unknownOption(List<String> words, CommandSpec command) {
    for (int i = 0; i < words.size() && !words.get(i).equals(END_OF_OPTIONS); i++) {
      String word = words.get(i);
      OptionSpec option = command.optionsMap().get(word);
      if (option != null) {
        i += option.arity().min();
      } else if (word.matches("(?s)--?\\p{L}.*")
          && !command.optionsMap().containsKey(word.replaceFirst("(?s)=.*", ""))
          && !command.optionsMap().containsKey(word.substring(0, 2))) {
        return Optional.of(word);
      }
    }
    return Optional.empty();
  }

  private static Optional<String> nearest(String word, CommandSpec command) {
    String typed = word.replaceFirst("=.*", "");
    return Typos.nearest(
        typed,
        Stream.concat(
                command.subcommands().keySet().stream(), command.optionsMap().keySet().stream())
            .toList());
  }
}
