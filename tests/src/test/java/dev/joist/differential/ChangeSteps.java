package dev.joist.differential;

import static dev.joist.differential.Field.Kind.INTEGER;
import static dev.joist.differential.Field.Kind.WORD;
import static java.util.stream.Collectors.joining;

import dev.joist.differential.Field.Kind;
import dev.joist.options.Absent;
import dev.joist.table.Changes;
import java.util.ArrayList;
import java.util.List;

/** Diffs and merges of two versions of one plan, which is therefore used twice. */
final class ChangeSteps {
  static final List<Draft.Step> ALL = List.of(ChangeSteps::diff, ChangeSteps::merge);

  private ChangeSteps() {}

  /** The rows that have a whole key, in a promised order. */
  private static Query keyed(Draft draft, Query in, List<Field> key) {
    return RowSteps.filter(
        draft,
        RowSteps.ordered(draft, in),
        key.stream().map(field -> field.name() + " is not null").collect(joining(" and ")));
  }

  /** Some of the rows, with other values in one column. */
  private static Query edited(Draft draft, Query in, List<Field> key) {
    Field field = draft.field(in.without(key), List.of(INTEGER, WORD));
    String value = field.name();
    return RowSteps.set(
        draft,
        RowSteps.filter(draft, in),
        field.name(),
        Formula.of(
            field.kind(),
            field.kind() == WORD ? "nullif(lower(" + value + "), 'bee')" : value + " % 3"));
  }

  private static Query diff(Draft draft, Query in) {
    List<Field> key = draft.fields(in.fields(), Kind.ONE_SPELLING, 1, 2);
    // The selection settles the order of the columns, which changed_columns shows.
    Query listed = RowSteps.select(draft, in, in.fields(), in.fields());
    Query rows = RowSteps.unique(draft, keyed(draft, listed, key), key);
    Query older = RowSteps.filter(draft, rows);
    Query newer = edited(draft, rows, key);
    String names = Query.names(key);
    String values =
        newer.fields().stream()
            .map(field -> "if(n.pos is null, o.%1$s, n.%1$s) as %1$s".formatted(field.name()))
            .collect(joining(", "));
    String changed =
        newer.without(key).stream()
            .map(
                field -> "if(o.%1$s is distinct from n.%1$s, '%1$s', null)".formatted(field.name()))
            .collect(joining(", ", "concat_ws(';', ", ")"));
    List<Field> fields = new ArrayList<>(newer.fields());
    fields.replaceAll(field -> new Field(field.name(), field.kind(), false));
    fields.add(new Field("change", WORD, false));
    fields.add(new Field("changed_columns", WORD, false));
    Query diff =
        draft.step(
            older.table().diff(newer.table(), names),
            "%s.diff(%s, %s)".formatted(older, newer, names),
            ("select *, row_number() over (order by %s) pos from (select %s,"
                    + " case when o.pos is null then 'added' when n.pos is null then 'removed'"
                    + " else 'changed' end as change,"
                    + " if(o.pos is null or n.pos is null, null, %s) as changed_columns"
                    + " from %s o full join %s n using (%1$s)) where changed_columns is distinct from ''")
                .formatted(names, values, changed, older, newer),
            fields,
            true);
    return RowSteps.renamed(draft, diff);
  }

  private static Query merge(Draft draft, Query in) {
    List<Field> key = draft.fields(in.fields(), Kind.ONE_SPELLING, 1, 2);
    Query rows = keyed(draft, in, key);
    Query base = RowSteps.filter(draft, RowSteps.unique(draft, rows, key));
    Query changes = edited(draft, rows, key);
    String deleted = draft.oneIn(2) ? null : Expressions.condition(draft, changes.fields());
    // Once they are sorted, changes from JSON cannot tell an absent field from a null.
    Changes all = Changes.of(changes.table()).withAbsent(Absent.NULL);
    String names = Query.names(key);
    return draft.step(
        base.table().merge(deleted == null ? all : all.deleteIf(deleted), names),
        "%s.merge(%s.withAbsent(NULL).deleteIf(%s), %s)".formatted(base, changes, deleted, names),
        ("from %1$s anti join %2$s using (%3$s) union all by name from"
                + " (from %2$s qualify row_number() over (partition by %3$s order by pos desc) = 1)"
                + " where (%4$s) is not true")
            .formatted(base, changes, names, deleted),
        changes.fields(),
        false);
  }
}
