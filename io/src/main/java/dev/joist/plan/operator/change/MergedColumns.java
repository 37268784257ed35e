package dev.joist.plan.operator.change;

import static dev.joist.Wording.mark;

import dev.joist.BadDataException;
import dev.joist.UsageException;
import dev.joist.core.row.ColumnType;
import dev.joist.core.row.Moment;
import dev.joist.format.Evolution;
import dev.joist.format.Format;
import dev.joist.format.Formats;
import dev.joist.options.NewColumns;
import dev.joist.schema.Column;
import dev.joist.schema.EventTime;
import dev.joist.schema.KeyColumn;
import dev.joist.schema.Projection;
import dev.joist.schema.RowKey;
import dev.joist.schema.Schema;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/** The columns of a merge's result: the base's, and then those that the changes add. */
final class MergedColumns {
  private MergedColumns() {}

  /** The changes have at least the key. */
  static Schema of(Schema base, List<Schema> changes, List<KeyColumn> key, MergeRules rules) {
    List<Column> columns = new ArrayList<>(base.columns());
    MergeRules.History history = rules.history();
    if (history != null) {
      int to = base.indexOf(history.to());
      Column end = columns.get(to);
      // While every version is open, only FROM shows the type.
      Column from = columns.get(base.indexOf(history.from()));
      columns.set(to, (end.hasDefaultType() ? from.named(end.name()) : end).optional());
    }
    for (Schema log : changes) {
      List<Integer> places = Alignment.places(base.withColumns(columns), log);
      for (RowKey.Field field : RowKey.of(base, key).fields()) {
        if (places.get(field.index()) < 0) {
          throw new BadDataException(
              "%s lacks the column '%s', which is in the key; it has %s"
                  .formatted(log.name(), field.column().name(), log.describeColumns()));
        }
      }
      BitSet unknown = dataColumns(log, rules);
      for (int i = 0; i < places.size(); i++) {
        if (places.get(i) >= 0) {
          unknown.clear(places.get(i));
          Column given = log.columns().get(places.get(i));
          if (i < base.columns().size()) {
            Evolution.checkSameMeaning(columns.get(i), given);
            checkKind(base, columns.get(i), log, given);
          }
          columns.set(
              i,
              i < base.columns().size() && !Alignment.hasOnlyNulls(columns.get(i))
                  ? holding(columns.get(i), given)
                  : Alignment.common(columns.get(i), given));
        }
      }
      if (!unknown.isEmpty() && rules.newColumns() != NewColumns.DROP) {
        List<Column> added = Projection.of(log, unknown).columns();
        checkAdding(base, log.withColumns(added), rules);
        added.forEach(column -> columns.add(column.optional().withoutWritable()));
      }
    }
    return base.hasWritables() ? base : base.withColumns(columns);
  }

  /** The columns of a log that hold the table's data, and do not just describe the change. */
  private static BitSet dataColumns(Schema log, MergeRules rules) {
    BitSet data = log.all();
    data.andNot(EventTime.columns(log));
    data.andNot(DiffColumns.madeByDiff(log));
    for (String name : rules.controlColumns()) {
      log.find(name).ifPresent(data::clear);
      // A name such as meta.seq names its struct too.
      for (int dot = name.indexOf('.'); dot > 0; dot = name.indexOf('.', dot + 1)) {
        log.find(name.substring(0, dot)).stream()
            .filter(place -> log.types().get(place) instanceof ColumnType.Struct)
            .forEach(data::clear);
      }
    }
    return data;
  }

  /**
   * A column of the base, of the same type, that can tell all the given column's values from null.
   * So it keeps its words for null only if they mean null in the other too.
   */
  private static Column holding(Column base, Column given) {
    Column column = given.hasNull() ? base.withRealNull() : base;
    return given.nulls().containsAll(base.nulls()) ? column : column.withOnlyNulls(List.of());
  }

  /** JSON has no schema that would make a string of a number, so neither does a merge of JSON. */
  private static void checkKind(Schema base, Column own, Schema log, Column given) {
    if (Formats.of(base).has(Format.Trait.SPARSE)
        && Formats.of(log).has(Format.Trait.SPARSE)
        && !own.hasDefaultType()
        && becomesString(given.type(), own.type())) {
      throw new UsageException(
          mark("column '%1$s' is %2$s in %3$s but %4$s in %5$s; give both one type with --types, or keep each value as it is with --types '%1$s:json'")
              .formatted(own.name(), own.type(), base.name(), given.type(), log.name()));
    }
  }

  private static boolean becomesString(ColumnType from, ColumnType to) {
    if (from instanceof ColumnType.ListOf one && to instanceof ColumnType.ListOf other) {
      return becomesString(one.element(), other.element());
    }
    if (from instanceof ColumnType.Struct one && to instanceof ColumnType.Struct other) {
      return IntStream.range(0, one.names().size())
          .anyMatch(
              i -> {
                int member = other.names().indexOf(one.names().get(i));
                return member >= 0 && becomesString(one.types().get(i), other.types().get(member));
              });
    }
    return to == ColumnType.Plain.STRING
        && from != to
        && from != ColumnType.Plain.UNTYPED
        && !Moment.isTemporal(from);
  }

  private static void checkAdding(Schema base, Schema added, MergeRules rules) {
    String problem =
        "%s has the column%s %s, which %s lacks"
            .formatted(
                added.name(),
                added.columns().size() == 1 ? "" : "s",
                added.describeColumns(),
                base.name());
    if (base.hasWritables()) {
      throw new BadDataException(
          problem + mark(" and, as keys and values, cannot gain; say --new-columns drop"));
    }
    if (rules.newColumns() == null) {
      throw new BadDataException(problem + mark("; say --new-columns add or --new-columns drop"));
    }
  }
}
