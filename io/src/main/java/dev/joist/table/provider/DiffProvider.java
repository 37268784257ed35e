package dev.joist.table.provider;

import dev.joist.table.Table;
import java.util.List;
import org.apache.beam.sdk.schemas.Schema.Field;

/** {@link Table#diff} for other languages. */
public final class DiffProvider extends OperatorProvider {
  private static final Field KEY = Fields.text("key", "the columns that identify a row");
  private static final Field IGNORE = Fields.text("ignore", "the columns that are not compared");
  private static final Field WITH_OLD =
      Fields.flag("with_old", "whether each compared column is followed by old_NAME");

  public DiffProvider() {
    super(
        "diff",
        "Gives the rows that were added, removed or changed between two versions.",
        List.of("old", "new"),
        KEY,
        IGNORE,
        WITH_OLD);
  }

  @Override
  Table table(ProviderCall call) {
    Table diff =
        call.input("old")
            .diff(call.input("new"), call.required(KEY))
            .ignoring(call.noneOrOne(IGNORE));
    return call.has(WITH_OLD) ? diff.withOld() : diff;
  }
}
