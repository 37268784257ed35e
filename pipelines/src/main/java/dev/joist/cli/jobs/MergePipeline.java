package dev.joist.cli.jobs;

import dev.joist.options.Absent;
import dev.joist.table.Changes;
import dev.joist.table.Table;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code joist merge}. */
@Command(
    name = "merge",
    description =
        "Apply changes to a base table, the first input: for each key the last change wins.",
    footer =
        "%nExample: joist merge users log.csv --key id --order seq --delete-if \"op = 'D'\" -o users --overwrite")
public final class MergePipeline extends TableCommand {
  @Mixin private InputOptions.TwoOrMore inputs;

  @Mixin private IdentityOption key;

  @Option(
      names = "--order",
      order = 2,
      paramLabel = "KEY",
      description = "What ranks a key's changes. If the base has it too, a stale change loses.")
  private List<String> order = new ArrayList<>();

  @Option(
      names = "--delete-if",
      order = 3,
      paramLabel = "EXPR",
      description = "A SQL expression that makes a change a deletion.")
  private @Nullable String deleteIf;

  @Option(
      names = "--absent",
      order = 4,
      paramLabel = "keep|null",
      description = "What a change means by a column, or a JSON field, that it does not have.")
  private @Nullable Absent absent;

  @Option(
      names = "--history",
      order = 5,
      paramLabel = "FROM,TO",
      description = "Keep every version of a key, with its period in these columns. Needs --order.")
  private @Nullable String history;

  @Override
  protected InputOptions inputs() {
    return inputs;
  }

  @Override
  protected Table rows() {
    List<Table> tables = inputs.each(earlier());
    Changes changes = Changes.of(tables.subList(1, tables.size())).orderBy(all(order));
    changes = deleteIf == null ? changes : changes.deleteIf(deleteIf);
    changes = newColumns == null ? changes : changes.withNewColumns(newColumns);
    changes = absent == null ? changes : changes.withAbsent(absent);
    changes = history == null ? changes : changes.withHistory(history);
    return inputs.computed(tables.get(0).merge(changes, key.columns()));
  }
}
