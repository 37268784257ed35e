package dev.joist.cli.jobs;

import dev.joist.UsageException;
import dev.joist.table.Report;
import dev.joist.table.Table;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code joist diff}. */
@Command(
    name = "diff",
    description =
        "List the keys that were added, removed or changed from one version of a table to the next.",
    footer = "%nExample: joist diff monday.csv tuesday.csv --key id")
public final class DiffPipeline extends TableCommand {
  private static final int DIFFERENT = 3;

  @Mixin private InputOptions.TwoOrMore inputs;

  @Mixin private IdentityOption key;

  @Option(
      names = "--ignore",
      order = 2,
      paramLabel = "COLUMNS",
      description = "Columns that are not compared.")
  private List<String> ignored = new ArrayList<>();

  @Option(
      names = "--with-old",
      order = 3,
      description = "Follow each compared column by old_NAME, its value in the old version.")
  private boolean withOld;

  @Option(
      names = "--exit-code",
      order = 4,
      description = "End with status 3 if there is a difference.")
  private boolean exitCode;

  @Override
  protected InputOptions inputs() {
    return inputs;
  }

  @Override
  protected Table rows() {
    List<Table> versions = inputs.each(earlier());
    if (versions.size() != 2) {
      throw new UsageException("diff compares two inputs, the old and the new");
    }
    Table diff =
        inputs
            .computed(versions.get(0))
            .diff(inputs.computed(versions.get(1)), key.columns())
            .ignoring(all(ignored));
    return withOld ? diff.withOld() : diff;
  }

  @Override
  protected boolean needsEnd() {
    return exitCode;
  }

  @Override
  protected int status(Report report) {
    return exitCode && report.jobs().get(report.jobs().size() - 1).rowsOut() > 0 ? DIFFERENT : 0;
  }
}
