package dev.joist.differential;

import static java.util.stream.Collectors.joining;

import dev.joist.differential.Field.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Filters, computed columns, unnests, selections, sorts and limits. */
final class RowSteps {
  static final List<Draft.Step> ALL =
      List.of(
          RowSteps::filter,
          RowSteps::filter,
          RowSteps::where,
          RowSteps::add,
          RowSteps::add,
          RowSteps::add,
          RowSteps::unnest,
          RowSteps::unnest,
          RowSteps::select,
          RowSteps::sort,
          RowSteps::limit,
          RowSteps::union,
          RowSteps::distinct,
          (draft, in) -> unique(draft, in, draft.fields(in.fields(), Kind.ONE_SPELLING, 1, 2)));

  private RowSteps() {}

  static Query filter(Draft draft, Query in) {
    return filter(draft, in, Expressions.condition(draft, in.fields()));
  }

  static Query filter(Draft draft, Query in, String condition) {
    return draft.step(
        in.table().filter(condition),
        "%s.filter(%s)".formatted(in, condition),
        "from %s where %s".formatted(in, condition),
        in.fields(),
        in.ordered());
  }

  private static Query where(Draft draft, Query in) {
    Field field = draft.field(in.fields(), Kind.EXACT);
    String sign = " " + draft.pick(List.of("=", "<", "<=", ">", ">=")) + " ";
    String value = Expressions.value(draft, field);
    // Text may spell a moment otherwise than the value does.
    String call = field.name() + (value.matches("[-0-9]+T[:0-9]+") ? ":date" : "") + sign + value;
    return draft.step(
        in.table().where(call),
        "%s.where(%s)".formatted(in, call),
        "from %s where %s".formatted(in, field.name() + sign + Expressions.literal(field, value)),
        in.fields(),
        in.ordered());
  }

  private static Query add(Draft draft, Query in) {
    Formula value = Formula.any(Expressions.VALUES, draft, in.fields());
    return set(draft, in, draft.oneIn(4) ? draft.pick(in.fields()).name() : draft.newName(), value);
  }

  /** Computes a new column, or one in place of that of its name. */
  static Query set(Draft draft, Query in, String name, Formula value) {
    Field added = new Field(name, value.result(), false);
    List<Field> replaced =
        in.fields().stream().map(field -> field.name().equals(name) ? added : field).toList();
    boolean replaces = replaced.contains(added);
    return draft.step(
        in.table().add(name + " = " + value.joist()),
        "%s.add(%s = %s)".formatted(in, name, value.joist()),
        (replaces ? "select * replace (%s as %s) from %s" : "select *, %s as %s from %s")
            .formatted(value.sql(), name, in),
        replaces ? replaced : in.with(List.of(added)),
        in.ordered());
  }

  /** Computes lists, of which some are empty or missing, and takes them apart. */
  private static Query unnest(Draft draft, Query input) {
    Formula list = Formula.any(Expressions.LISTS, draft, input.fields());
    Field element = draft.newField(list.result());
    Query in = set(draft, input, element.name(), list.giving(Kind.INEXACT));
    if (in.ordered() && draft.oneIn(3)) {
      in = sort(draft, in);
    }
    return draft.step(
        in.table().unnest(element.name()),
        "%s.unnest(%s)".formatted(in, element.name()),
        ("select * exclude (nth) replace (row_number() over (order by pos, nth) as pos) from"
                + " (select * replace (unnest(%2$s) as %2$s), generate_subscripts(%2$s, 1) nth from %1$s)")
            .formatted(in, element.name()),
        input.with(List.of(element)),
        in.ordered());
  }

  private static Query select(Draft draft, Query in) {
    List<Field> kept = draft.fields(in.fields(), Kind.EXACT, 2, 6);
    return select(
        draft,
        in,
        kept,
        kept.stream().map(field -> draft.oneIn(3) ? field.named(draft.newName()) : field).toList());
  }

  static Query select(Draft draft, Query in, List<Field> from, List<Field> to) {
    String list =
        IntStream.range(0, from.size())
            .mapToObj(
                i ->
                    (from.get(i).equals(to.get(i)) ? "" : to.get(i).name() + "=")
                        + from.get(i).name())
            .collect(joining(","));
    return draft.step(
        in.table().select(list),
        "%s.select(%s)".formatted(in, list),
        "select %s, pos from %s".formatted(list.replaceAll("(\\w+)=(\\w+)", "$2 as $1"), in),
        to,
        in.ordered());
  }

  /** The same columns under names that no other has. */
  static Query renamed(Draft draft, Query in) {
    return select(
        draft,
        in,
        in.fields(),
        in.fields().stream().map(old -> old.named(draft.newName())).toList());
  }

  /** The rows in a promised order, which a step needs if it breaks ties by the input's. */
  static Query ordered(Draft draft, Query in) {
    if (in.ordered()) {
      return in;
    }
    List<Field> exact = in.fields().stream().filter(field -> field.kind() != Kind.INEXACT).toList();
    if (exact.isEmpty()) {
      throw new Draft.Unsuited();
    }
    Query rows = exact.equals(in.fields()) ? in : select(draft, in, exact, exact);
    return sort(draft, rows, new Order(rows.names()));
  }

  private static Query sort(Draft draft, Query in) {
    return in.ordered() ? sort(draft, in, Order.any(draft, in.fields())) : ordered(draft, in);
  }

  private static Query sort(Draft draft, Query in, Order order) {
    return draft.step(
        in.table().sortBy(order.key()),
        "%s.sortBy(%s)".formatted(in, order.key()),
        "select * replace (row_number() over (order by %s, pos) as pos) from %s"
            .formatted(order.sql(), in),
        in.fields(),
        true);
  }

  private static Query limit(Draft draft, Query input) {
    Query in = draft.oneIn(3) ? ordered(draft, input) : sort(draft, input);
    draft.fixesParts = true;
    int rows = draft.pick(List.of(0, 1, 5, 10, 17, 1000));
    return draft.step(
        in.table().limit(rows),
        "%s.limit(%d)".formatted(in, rows),
        "from %s order by pos limit %d".formatted(in, rows),
        in.fields(),
        true);
  }

  /**
   * Some rows, then those of another input or of a step on the same one, with the columns in
   * another order.
   */
  private static Query union(Draft draft, Query input) {
    Query first = draft.oneIn(2) ? input : filter(draft, input);
    Query other = draft.oneIn(2) ? draft.query(draft.random.nextInt(2)) : input;
    other =
        draft
            .pick(List.<Draft.Step>of(RowSteps::filter, RowSteps::limit, RowSteps::sort))
            .apply(draft, other);
    List<Field> shared = new ArrayList<>(first.fields());
    shared.retainAll(other.fields());
    List<Field> fields = draft.fields(shared, Kind.EXACT, 1, 6);
    List<Field> shuffled = draft.fields(fields, Kind.EXACT, fields.size(), fields.size());
    Query one = select(draft, first, fields, fields);
    Query two = select(draft, other, shuffled, shuffled);
    return draft.step(
        one.table().union(two.table()),
        "%s.union(%s)".formatted(one, two),
        "select %s, row_number() over (order by part, pos) pos from (select *, 1 part from %s union all by name select *, 2 part from %s)"
            .formatted(one.names(), one, two),
        fields,
        one.ordered() && two.ordered());
  }

  private static Query distinct(Draft draft, Query input) {
    List<Field> fields = draft.fields(input.fields(), Kind.EXACT, 1, 3);
    Query in = select(draft, input, fields, fields);
    return draft.step(
        in.table().distinct(),
        in + ".distinct()",
        "select *, row_number() over (order by %1$s) pos from (select distinct %1$s from %2$s)"
            .formatted(in.names(), in),
        fields,
        true);
  }

  /** The first row of each key. */
  static Query unique(Draft draft, Query input, List<Field> fields) {
    Query in = ordered(draft, input);
    String key = Query.names(fields);
    return draft.step(
        in.table().sortBy(key).unique(),
        "%s.sortBy(%s).unique()".formatted(in, key),
        ("select * replace (row_number() over (order by %2$s) as pos) from"
                + " (from %1$s qualify row_number() over (partition by %2$s order by pos) = 1)")
            .formatted(in, key),
        in.fields(),
        true);
  }
}
