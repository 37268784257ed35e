package dev.joist.table.provider;

import dev.joist.options.Absent;
import dev.joist.options.NewColumns;
import dev.joist.table.Changes;
import dev.joist.table.Table;
import java.util.List;
import org.apache.beam.sdk.schemas.Schema.Field;

/** {@link Table#merge} for other languages. */
public final class MergeProvider extends OperatorProvider {
  private static final Field KEY = Fields.text("key", "the columns that identify a row");
  private static final Field ORDER =
      Fields.text("order", "the columns that rank the changes of one key, of which the last wins");
  private static final Field DELETE_IF =
      Fields.text("delete_if", "a SQL expression that is true of a change that removes its key");
  private static final Field NEW_COLUMNS =
      Fields.text("new_columns", "add or drop: what becomes of a column that the base lacks");
  private static final Field ABSENT =
      Fields.text("absent", "keep or null: what a change means by a column that it does not have");
  private static final Field HISTORY =
      Fields.text("history", "FROM,TO: the columns of a base that keeps every version of a key");

  public MergeProvider() {
    super(
        "merge",
        "Applies changes to a base.",
        List.of("base", "changes"),
        KEY,
        ORDER,
        DELETE_IF,
        NEW_COLUMNS,
        ABSENT,
        HISTORY);
  }

  @Override
  Table table(ProviderCall call) {
    Changes changes = Changes.of(call.input("changes")).orderBy(call.noneOrOne(ORDER));
    changes = call.text(DELETE_IF).map(changes::deleteIf).orElse(changes);
    changes = call.text(HISTORY).map(changes::withHistory).orElse(changes);
    if (call.has(NEW_COLUMNS)) {
      changes = changes.withNewColumns(call.choice(NEW_COLUMNS, NewColumns.ADD));
    }
    if (call.has(ABSENT)) {
      changes = changes.withAbsent(call.choice(ABSENT, Absent.KEEP));
    }
    return call.input("base").merge(changes, call.required(KEY));
  }
}
