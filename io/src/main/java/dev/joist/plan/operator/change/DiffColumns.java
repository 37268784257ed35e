package dev.joist.plan.operator.change;

import static dev.joist.Wording.mark;

import dev.joist.UsageException;
import dev.joist.core.row.ColumnType;
import dev.joist.schema.Column;
import dev.joist.schema.EventTime;
import dev.joist.schema.KeyColumn;
import dev.joist.schema.RowKey;
import dev.joist.schema.Schema;
import dev.joist.schema.UniqueNames;
import dev.joist.source.step.RowStep;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.OptionalInt;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * The columns of a diff.
 *
 * @param common those that both versions are read with: the newer one's, then those that it has
 *     lost, with types that hold the values of both
 * @param compared the places among them in which a row can differ
 * @param withOld whether each of those is followed by its value in the older version
 */
record DiffColumns(Schema common, BitSet compared, boolean withOld) implements Serializable {
  private static final String CHANGE = "change";
  private static final String CHANGED_COLUMNS = "changed_columns";
  private static final String OLD = "old_";

  /** What is put after a name, as often as it takes, if the table has a column of that name. */
  private static final int SUFFIX = 2;

  static DiffColumns of(Schema older, Schema newer, List<KeyColumn> key, DiffTables asked) {
    RowKey.of(older, key);
    BitSet keyColumns = RowKey.of(newer, key).columns();
    List<Integer> places = Alignment.places(newer, older);
    if (keyColumns.stream().anyMatch(column -> places.get(column) < 0)) {
      throw new UsageException(
          "the key must have the same names in %s and %s".formatted(older.name(), newer.name()));
    }
    BitSet skipped = EventTime.columns(newer);
    BitSet lost = older.all();
    lost.andNot(EventTime.columns(older));
    places.stream().filter(place -> place >= 0).forEach(lost::clear);
    for (String name : asked.ignored()) {
      if (newer.find(name).isEmpty() && older.find(name).isPresent()) {
        lost.clear(older.indexOf(name));
      } else if (keyColumns.get(newer.indexOf(name))) {
        throw new UsageException(mark("--ignore names '") + name + "', which is in the key");
      } else {
        skipped.set(newer.indexOf(name));
      }
    }
    List<Column> columns = new ArrayList<>();
    for (int i = 0; i < places.size(); i++) {
      Column column = newer.columns().get(i);
      if (places.get(i) < 0) {
        columns.add(column.optional());
      } else {
        Column before = older.columns().get(places.get(i));
        columns.add(
            skipped.get(i)
                ? Alignment.commonIfAny(column, before)
                    .orElse(Column.of(column.name(), ColumnType.Plain.STRING))
                : Alignment.common(column, before));
      }
    }
    lost.stream().forEach(place -> columns.add(older.columns().get(place).optional()));
    Schema common = newer.derive(columns);
    BitSet compared = common.all();
    compared.andNot(RowStep.union(keyColumns, skipped));
    return new DiffColumns(common, compared, asked.withOld());
  }

  /** The kind of change, the common columns, and the names of those that changed. */
  Schema result() {
    UniqueNames names = new UniqueNames(common.columns());
    List<Column> columns = new ArrayList<>(List.of(Column.of(names.claim(CHANGE, SUFFIX))));
    for (int i = 0; i < common.columns().size(); i++) {
      Column column = common.columns().get(i);
      columns.add(column);
      if (showsOld(i)) {
        columns.add(column.optional().named(names.claim(OLD + column.name(), SUFFIX)));
      }
    }
    columns.add(Column.of(names.claim(CHANGED_COLUMNS, SUFFIX)));
    return common.withColumns(columns).named("the changes");
  }

  /** The common columns that decide whether a row has changed, or give some of the result's. */
  BitSet needs(BitSet result) {
    BitSet needed = (BitSet) compared.clone();
    common.all().stream().filter(column -> result.get(placeOf(column))).forEach(needed::set);
    return needed;
  }

  /** Whether a common column is followed by its older value. */
  boolean showsOld(int column) {
    return withOld && compared.get(column);
  }

  /** The place in the result of a common column. */
  int placeOf(int column) {
    return 1 + column + (withOld ? compared.get(0, column).cardinality() : 0);
  }

  /** If a table is a diff, the columns that were in neither of its versions. */
  static BitSet madeByDiff(Schema table) {
    BitSet made = new BitSet();
    OptionalInt last = named(table, CHANGED_COLUMNS).max();
    if (last.isPresent()) {
      made.set(last.getAsInt());
      named(table, CHANGE).min().ifPresent(made::set);
      List<Column> columns = table.columns();
      IntStream.range(1, last.getAsInt())
          .filter(i -> isClaimedFor(OLD + columns.get(i - 1).name(), columns.get(i)))
          .forEach(made::set);
    }
    return made;
  }

  private static IntStream named(Schema table, String name) {
    return table.all().stream().filter(i -> isClaimedFor(name, table.columns().get(i)));
  }

  private static boolean isClaimedFor(String name, Column column) {
    return column.name().matches(Pattern.quote(name) + "(_" + SUFFIX + ")*");
  }
}
