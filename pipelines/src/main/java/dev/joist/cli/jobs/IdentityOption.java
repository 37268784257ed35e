package dev.joist.cli.jobs;

import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;

/** {@code --key}, for the pipelines that follow a row from one version of a table to the next. */
final class IdentityOption {
  @Option(
      names = {"-k", "--key"},
      order = 1,
      paramLabel = "KEY",
      description = "What tells rows apart: column[:type], several joined by commas.")
  private List<String> key = new ArrayList<>();

  String[] columns() {
    return PipelineCommand.all(key);
  }
}
