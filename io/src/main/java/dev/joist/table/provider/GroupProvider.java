package dev.joist.table.provider;

import dev.joist.table.Grouping;
import dev.joist.table.Table;
import org.apache.beam.sdk.schemas.Schema.Field;

/** {@link Table#groupBy} for other languages. */
public final class GroupProvider extends OperatorProvider {
  private static final Field KEY =
      Fields.text("key", "the columns to group by; with none, all rows are one group");
  private static final Field ORDER =
      Fields.text("order", "the order of each group's rows, as in time:desc");
  private static final Field FIRST = Fields.number("first", "how many rows of each group to keep");
  private static final Field AGGREGATES =
      Fields.text(
          "aggregates", "the items of one row for each group, as in count, total = sum(amount)");
  private static final Field WINDOWS =
      Fields.text("windows", "items to add to every row, as in n = row_number(), lag(price)");

  public GroupProvider() {
    super(
        "group",
        "Gives each group's totals, its first rows, or its rows with window functions.",
        ONE_INPUT,
        KEY,
        ORDER,
        FIRST,
        AGGREGATES,
        WINDOWS);
  }

  @Override
  Table table(ProviderCall call) {
    requirePathOr(call, FIRST, AGGREGATES, WINDOWS);
    if (call.has(AGGREGATES) && call.has(WINDOWS)) {
      throw call.refusal("takes 'aggregates' or 'windows', not both");
    }
    Grouping all = call.onlyInput().groupBy(call.noneOrOne(KEY)).orderBy(call.noneOrOne(ORDER));
    Grouping kept =
        call.number(FIRST, 1, Integer.MAX_VALUE).map(Long::intValue).map(all::first).orElse(all);
    return call.has(AGGREGATES)
        ? kept.aggregate(call.required(AGGREGATES))
        : kept.window(call.noneOrOne(WINDOWS));
  }
}
