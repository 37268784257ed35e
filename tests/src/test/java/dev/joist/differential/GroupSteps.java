package dev.joist.differential;

import static dev.joist.differential.Field.Kind.DAY;
import static dev.joist.differential.Field.Kind.DECIMAL;
import static dev.joist.differential.Field.Kind.EXACT;
import static dev.joist.differential.Field.Kind.INEXACT;
import static dev.joist.differential.Field.Kind.INTEGER;
import static dev.joist.differential.Field.Kind.NUMBERS;
import static dev.joist.differential.Field.Kind.ONE_SPELLING;
import static dev.joist.differential.Field.Kind.WORD;
import static dev.joist.differential.Formula.each;
import static dev.joist.differential.Formula.of;

import dev.joist.table.Grouping;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Totals, windows and the first rows of groups. */
final class GroupSteps {
  static final List<Draft.Step> ALL =
      List.of(
          GroupSteps::aggregate,
          GroupSteps::aggregate,
          GroupSteps::window,
          GroupSteps::frames,
          GroupSteps::frames,
          GroupSteps::session,
          GroupSteps::first);

  private static final List<Formula> AGGREGATES =
      all(
          Stream.of(
              of(INTEGER, "count(*)"),
              of(INTEGER, "count(*) filter (where %s > 2)", DECIMAL),
              of(DECIMAL, "sum(%s) filter (where %s like '%%a%%')", DECIMAL, WORD),
              of(INTEGER, "count(distinct %s) filter (where %s <> 1)", WORD, INTEGER),
              of(DAY, "max(%s) filter (where %s is not null)", DAY, INTEGER),
              of(INEXACT, "sum(%s) / nullif(count(*), 0)", INTEGER),
              of(INTEGER, "coalesce(max(%1$s) - min(%1$s), -1)", INTEGER),
              of(DECIMAL, "sum(%s * %s - 1)", DECIMAL, INTEGER).inSql("sum(%s * %s::bigint - 1)")),
          each(EXACT, "count(%s)", "count(%s)").map(count -> count.giving(INTEGER)),
          each(ONE_SPELLING, "count(distinct %s)", "count(distinct %s)")
              .map(count -> count.giving(INTEGER)),
          each(NUMBERS, "sum(%s)", "sum(%s)"),
          each(NUMBERS, "avg(%s)", "avg(%s)").map(mean -> mean.giving(INEXACT)),
          each(NUMBERS, "median(%s)", "median(%s::double)").map(mean -> mean.giving(INEXACT)),
          each(NUMBERS, "quantile_cont(%s, 0.875)", "quantile_cont(%s::double, 0.875)")
              .map(quantile -> quantile.giving(INEXACT)),
          each(NUMBERS, "stddev(%s)", "stddev(%s)").map(deviation -> deviation.giving(INEXACT)),
          each(EXACT, "min(%s)", "min(%s)"),
          each(EXACT, "max(%s)", "max(%s)"));

  /** Those that depend on the order of the rows. */
  private static final List<Formula> ORDERED_AGGREGATES =
      all(
          AGGREGATES.stream(),
          Stream.of(
              of(WORD, "string_agg(%s, '; ')", WORD).inSql("string_agg(%s, '; ' order by pos)"),
              of(WORD, "string_agg(%s, '') filter (where %s > 1)", DAY, INTEGER)
                  .inSql("string_agg(%s, '' order by pos) filter (where %s > 1)"),
              of(WORD, "list(%s)::string", WORD).inSql("to_json(list(%s order by pos))::varchar"),
              of(WORD, "(list(%s) filter (where %s > 3))::string", DAY, INTEGER)
                  .inSql("to_json(list(%s order by pos) filter (where %s > 3))::varchar")),
          EXACT.stream()
              .flatMap(
                  by ->
                      Stream.of(
                          of(WORD, "max_by(%s, %s)", WORD, by)
                              .inSql(
                                  "first(%1$s order by %2$s desc, pos) filter (%1$s is not null and %2$s is not null)"),
                          of(DECIMAL, "min_by(%s, %s)", DECIMAL, by)
                              .inSql(
                                  "first(%1$s order by %2$s, pos) filter (%1$s is not null and %2$s is not null)"))),
          each(EXACT, "first(%s)", "arg_min(%s, pos)"),
          each(EXACT, "last(%s)", "arg_max(%s, pos)"));

  /** In the window {@code peers}, rows that tie in the order are alike; in {@code w} none are. */
  private static final List<Formula> WINDOWS =
      all(
          Stream.of(
              of(INTEGER, "row_number()").inSql("row_number() over w"),
              of(INTEGER, "rank()").inSql("rank() over peers"),
              of(INTEGER, "dense_rank()").inSql("dense_rank() over peers"),
              of(INTEGER, "count").inSql("count(*) over w"),
              of(INTEGER, "count(%s)", DECIMAL).inSql("count(%s) over w"),
              of(INTEGER, "lag(%s * 2, 2)", INTEGER).inSql("lag(%s::bigint * 2, 2) over w"),
              of(INTEGER, "lag(%s, 2, -1)", INTEGER).inSql("lag(%s, 2, -1) over w"),
              of(WORD, "lead(%s, 1, upper(%s))", WORD, WORD).inSql("lead(%s, 1, upper(%s)) over w"),
              of(INTEGER, "%1$s - lag(%1$s)", INTEGER).inSql("%1$s - lag(%1$s) over w"),
              of(INEXACT, "%1$s / nullif(sum(%1$s) over (), 0)", INTEGER)
                  .inSql("%1$s / nullif(sum(%1$s) over whole, 0)"),
              of(INEXACT, "avg(%s)", INTEGER).inSql("avg(%s) over w")),
          each(NUMBERS, "sum(%s)", "sum(%s) over w"),
          each(EXACT, "lag(%s)", "lag(%s) over w"),
          each(EXACT, "lead(%s, 3)", "lead(%s, 3) over w"),
          each(EXACT, "fill(%s)", "last_value(%s ignore nulls) over w"),
          each(EXACT, "min(%s)", "min(%s) over w"),
          each(EXACT, "max(%s)", "max(%s) over w"));

  /** The aggregates that take a frame. */
  private static final List<Formula> FRAMED =
      all(
          Stream.of(
              of(INTEGER, "count(*)"),
              of(INTEGER, "count(%s)", WORD),
              of(INEXACT, "avg(%s)", DECIMAL),
              of(INTEGER, "sum(%s) filter (where %s > 2)", INTEGER, DECIMAL)),
          each(NUMBERS, "sum(%s)", "sum(%s)"),
          each(EXACT, "min(%s)", "min(%s)"),
          each(EXACT, "max(%s)", "max(%s)"));

  private GroupSteps() {}

  @SafeVarargs
  private static List<Formula> all(Stream<Formula>... lists) {
    List<Formula> all = new ArrayList<>();
    for (Stream<Formula> list : lists) {
      list.forEach(all::add);
    }
    return List.copyOf(all);
  }

  /** Some named items, as each engine lists them. */
  private record Items(List<Field> fields, String joist, String sql) {
    static Items any(List<Formula> formulas, Draft draft, Query in) {
      List<Field> fields = new ArrayList<>();
      List<String> joist = new ArrayList<>();
      List<String> sql = new ArrayList<>();
      for (int left = draft.random.nextInt(1, 5); left > 0; left--) {
        Formula item = Formula.any(formulas, draft, in.fields());
        Field field = draft.newField(item.result());
        fields.add(field);
        joist.add(field.name() + " = " + item.joist());
        sql.add(item.sql() + " as " + field.name());
      }
      return new Items(fields, String.join(", ", joist), String.join(", ", sql));
    }
  }

  private static Grouping grouping(Query in, List<Field> by) {
    return in.table().groupBy(by.stream().map(Field::name).toArray(String[]::new));
  }

  private static Query aggregate(Draft draft, Query in) {
    List<Field> by = draft.fields(in.fields(), EXACT, 0, 2);
    String key = Query.names(by);
    Items items = Items.any(in.ordered() ? ORDERED_AGGREGATES : AGGREGATES, draft, in);
    return draft.step(
        grouping(in, by).aggregate(items.joist()),
        "%s.groupBy(%s).aggregate(%s)".formatted(in, key, items.joist()),
        by.isEmpty()
            ? "select %s, 0 pos from %s".formatted(items.sql(), in)
            : "select *, row_number() over (order by %1$s) pos from (select %1$s, %2$s from %3$s group by %1$s)"
                .formatted(key, items.sql(), in),
        Stream.concat(by.stream(), items.fields().stream()).toList(),
        true);
  }

  /** Groups whose rows have an order. */
  private record Groups(Query in, List<Field> by, Order order) {
    static Groups any(Draft draft, Query input) {
      Query in = RowSteps.ordered(draft, input);
      List<Field> by = draft.fields(in.fields(), EXACT, 0, 2);
      return new Groups(in, by, Order.any(draft, in.without(by)));
    }

    Grouping grouping() {
      return GroupSteps.grouping(in, by).orderBy(order.key());
    }

    String call() {
      return "%s.groupBy(%s).orderBy(%s)".formatted(in, Query.names(by), order.key());
    }

    String partition() {
      return by.isEmpty() ? "" : "partition by " + Query.names(by);
    }

    /** The rows group by group, with further columns and a last clause. */
    String sql(String columns, String clause) {
      String key = Query.names(by);
      return ("select * exclude (pos, place), place pos from (select *, %1$s"
              + " row_number() over (order by %2$s %3$s, pos) place from %4$s"
              + " window w as (%5$s order by %3$s, pos), peers as (%5$s order by %3$s), whole as (%5$s) %6$s)")
          .formatted(columns, by.isEmpty() ? "" : key + ",", order.sql(), in, partition(), clause);
    }
  }

  private static Query window(Draft draft, Query input) {
    Groups groups = Groups.any(draft, input);
    Items items = Items.any(WINDOWS, draft, groups.in());
    return draft.step(
        groups.grouping().window(items.joist()),
        "%s.window(%s)".formatted(groups.call(), items.joist()),
        groups.sql(items.sql() + ",", ""),
        groups.in().with(items.fields()),
        true);
  }

  private static Query frames(Draft draft, Query input) {
    Query in = RowSteps.ordered(draft, input);
    Field order = draft.field(in.fields(), List.of(INTEGER, DECIMAL, Field.Kind.DOUBLE, DAY));
    Groups groups =
        new Groups(
            in,
            draft.fields(in.without(List.of(order)), EXACT, 0, 1),
            new Order(order.name() + (draft.oneIn(3) ? ":desc" : "")));
    List<Formula> formulas =
        FRAMED.stream().map(total -> overAnyFrame(total, draft, order)).toList();
    Items items = Items.any(formulas, draft, in);
    return draft.step(
        groups.grouping().window(items.joist()),
        "%s.window(%s)".formatted(groups.call(), items.joist()),
        groups.sql(items.sql() + ",", ""),
        in.with(items.fields()),
        true);
  }

  private static Formula overAnyFrame(Formula total, Draft draft, Field order) {
    boolean byRows = draft.oneIn(2);
    String unit =
        !byRows && order.kind() == DAY
            ? "interval %d day"
            : !byRows && order.kind() != INTEGER && draft.oneIn(2) ? "%d.5" : "%d";
    int[] offsets = draft.random.ints(2, -4, 5).sorted().toArray();
    String frame =
        "%s between %s and %s"
            .formatted(
                byRows ? "rows" : "range",
                draft.oneIn(5) ? "unbounded preceding" : bound(offsets[0], unit, draft),
                draft.oneIn(5) ? "unbounded following" : bound(offsets[1], unit, draft));
    return new Formula(
        total.result(),
        total.joist() + " over (" + frame + ")",
        total.sql() + " over (" + (byRows ? "w " : "peers ") + frame + ")",
        total.arguments());
  }

  private static String bound(int offset, String unit, Draft draft) {
    return offset == 0
        ? "current row"
        : unit.formatted(Math.abs(offset) - draft.random.nextInt(2))
            + (offset < 0 ? " preceding" : " following");
  }

  private static Query session(Draft draft, Query input) {
    Query in = RowSteps.ordered(draft, input);
    Field day = draft.field(in.fields(), List.of(DAY));
    Groups groups =
        new Groups(in, draft.fields(in.without(List.of(day)), EXACT, 0, 1), new Order(day.name()));
    Field number = draft.newField(INTEGER);
    String item = "%s = session(%s, 2d)".formatted(number.name(), day.name());
    return draft.step(
        groups.grouping().window(item),
        "%s.window(%s)".formatted(groups.call(), item),
        ("select * exclude gap, if(%s is null, null, 1 + count(*) filter (gap > 2)"
                + " over (%s order by pos)) as %s from (%s)")
            .formatted(
                day.name(),
                groups.partition(),
                number.name(),
                groups.sql("%1$s - lag(%1$s) over w as gap,".formatted(day.name()), "")),
        in.with(List.of(number)),
        true);
  }

  private static Query first(Draft draft, Query input) {
    Groups groups = Groups.any(draft, input);
    int rows = draft.random.nextInt(1, 5);
    return draft.step(
        groups.grouping().first(rows).ungroup(),
        "%s.first(%d).ungroup()".formatted(groups.call(), rows),
        groups.sql("", "qualify row_number() over w <= " + rows),
        groups.in().fields(),
        true);
  }
}
