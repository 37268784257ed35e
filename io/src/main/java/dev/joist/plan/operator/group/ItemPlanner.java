package dev.joist.plan.operator.group;

import dev.joist.UsageException;
import dev.joist.core.expression.Expression;
import dev.joist.plan.logical.Node;
import dev.joist.plan.operator.rows.ComputeColumn;
import dev.joist.schema.Column;
import dev.joist.schema.Projection;
import dev.joist.schema.Schema;
import dev.joist.schema.UniqueNames;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Plans items as one stage, which gives a column for each call, and then a computed column for each
 * item that is more than a call.
 */
final class ItemPlanner {
  /** The stage, given the name of each call's column. Those follow the columns that it keeps. */
  @FunctionalInterface
  interface Calls {
    Node stage(Map<String, Call> named);
  }

  private final UniqueNames names;
  private final List<String> shown = new ArrayList<>();
  private final Map<String, Call> calls = new LinkedHashMap<>();
  private final Map<String, String> expressions = new LinkedHashMap<>();

  private ItemPlanner(List<Column> kept) {
    this.names = new UniqueNames(kept);
  }

  /** The columns that are kept, and then one for each item. */
  static Node plan(
      Schema input, List<Column> kept, Group.Kind kind, List<Item> items, Calls calls) {
    ItemPlanner planner = new ItemPlanner(kept);
    planner.names.reserve(items.stream().map(Item::name).filter(Objects::nonNull).toList());
    for (Item item : items) {
      if (item.calls().isEmpty() && !planner.namesAnItem(item)) {
        throw kind.refusal(item.with(List.of()));
      }
      planner.name(item, input);
    }
    for (int i = 0; i < items.size(); i++) {
      planner.add(planner.shown.get(i), items.get(i));
    }
    return planner.computed(calls.stage(planner.calls), kept.size());
  }

  private boolean namesAnItem(Item item) {
    return item.outerNames().stream()
        .anyMatch(
            used ->
                shown.stream().anyMatch(name -> Schema.normal(name).equals(Schema.normal(used))));
  }

  private void name(Item item, Schema input) {
    String given = item.name();
    String name = names.claim(given == null ? item.calls().get(0).madeName(input) : given, 2);
    if (given != null && !name.equals(given)) {
      throw new UsageException(
          "two columns would have the name '" + given + "'; give the item another");
    }
    shown.add(name);
  }

  private void add(String name, Item item) {
    if (item.isOneCall() && item.calls().get(0).fallback().isEmpty()) {
      calls.put(name, item.calls().get(0));
    } else {
      expressions.put(name, item.with(item.calls().stream().map(this::valueOf).toList()));
    }
  }

  /** An expression for a call's result. */
  private String valueOf(Call call) {
    Optional<String> fallback = call.fallback();
    if (fallback.isEmpty()) {
      return columnOf(call);
    }
    // The default stands for a row that does not exist, and not for a missing value.
    String rows = call.arguments().get(1);
    return "(case when %s is null then (%s) else %s end)"
        .formatted(
            columnOf(Call.of(call.function(), "(true)", rows)),
            fallback.get(),
            columnOf(Call.of(call.function(), call.arguments().get(0), rows)));
  }

  /** The quoted name of a call's column. A hidden one is named by its text, which errors show. */
  private String columnOf(Call call) {
    String name =
        calls.entrySet().stream()
            .filter(known -> known.getValue().equals(call))
            .map(Map.Entry::getKey)
            .findFirst()
            .orElseGet(() -> names.claim(call.text(), 2));
    calls.put(name, call);
    return quoted(name);
  }

  static String quoted(String name) {
    return '"' + name.replace("\"", "\"\"") + '"';
  }

  private Node computed(Node stage, int kept) {
    if (expressions.isEmpty()) {
      return stage;
    }
    Node rows = stage;
    for (Map.Entry<String, String> item : expressions.entrySet()) {
      ComputeColumn step =
          ComputeColumn.appended(rows.schema(), item.getKey(), Expression.parse(item.getValue()));
      rows =
          rows.through(
              step,
              step.after(rows.schema()),
              "Compute " + item.getKey() + " = " + item.getValue());
    }
    Schema schema = rows.schema();
    List<Integer> sources =
        Stream.concat(IntStream.range(0, kept).boxed(), shown.stream().map(schema.names()::indexOf))
            .toList();
    return rows.select(
        new Projection(sources, sources.stream().map(schema.columns()::get).toList()));
  }
}
