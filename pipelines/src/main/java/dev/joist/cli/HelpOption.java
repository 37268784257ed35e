package dev.joist.cli;

import picocli.CommandLine.Option;

/** The {@code --help} of commands that do not inherit one. */
final class HelpOption {
  @Option(
      names = {"-h", "--help"},
      order = 99,
      usageHelp = true,
      description = "Show this help.")
  boolean help;
}
