package dev.joist.table.provider;

import dev.joist.table.Table;
import org.apache.beam.sdk.schemas.Schema.Field;

/** {@link Table#sortBy} for other languages. */
public final class SortProvider extends OperatorProvider {
  private static final Field KEY =
      Fields.text("key", "the columns to sort by, as in region,amount:desc");
  private static final Field UNIQUE =
      Fields.flag("unique", "whether to keep only one row of each key");
  private static final Field LIMIT = Fields.number("limit", "how many of the first rows to keep");

  public SortProvider() {
    super(
        "sort",
        "Sorts rows into a file or a dataset, or picks the first of them.",
        ONE_INPUT,
        KEY,
        UNIQUE,
        LIMIT);
  }

  @Override
  Table table(ProviderCall call) {
    Table sorted = call.onlyInput().sortBy(call.required(KEY));
    requirePathOr(call, UNIQUE, LIMIT);
    Table kept = call.has(UNIQUE) ? sorted.unique() : sorted;
    return call.number(LIMIT, 0, Long.MAX_VALUE).map(kept::limit).orElse(kept);
  }
}
