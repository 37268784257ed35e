package dev.joist.plan.operator.group;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.joist.UsageException;
import dev.joist.core.bytes.Slice;
import dev.joist.core.expression.Expression;
import dev.joist.core.key.KeyParser;
import dev.joist.core.key.ValueParser;
import dev.joist.core.operator.ExactSum;
import dev.joist.core.operator.Frame;
import dev.joist.core.operator.Total;
import dev.joist.core.operator.Windows;
import dev.joist.core.row.ColumnType;
import dev.joist.core.row.ColumnTypes;
import dev.joist.core.row.Conversion;
import dev.joist.core.row.ValueKeys;
import dev.joist.plan.logical.Node;
import dev.joist.plan.operator.Distance;
import dev.joist.plan.operator.rows.ComputeColumn;
import dev.joist.schema.Column;
import dev.joist.schema.FormattedNumber;
import dev.joist.schema.KeyColumn;
import dev.joist.schema.RowKey;
import dev.joist.schema.Schema;
import dev.joist.schema.UniqueNames;
import dev.joist.source.infer.InputKeys;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * An {@link Item} bound to the rows that it looks at.
 *
 * @param value the column that it looks at, as a key; no column if it takes no argument
 * @param takesMissing whether a missing value counts, as it does in a group's own columns
 */
record BoundItem(
    Item.Function function, String extra, RowKey value, Column result, boolean takesMissing)
    implements Serializable {
  private static final int WIDEST_DECIMAL = 38;

  /** The most rows that a lag or a lead may reach. */
  private static final int MAX_SHIFT = 10_000;

  /** Items, and their rows, which have a column more for each argument that is an expression. */
  record Binding(Node rows, List<BoundItem> items) {}

  /** Made-up names keep off the {@code taken} columns. */
  static Binding bind(Node input, List<Item> items, List<Column> taken) {
    Node rows = input;
    UniqueNames names = new UniqueNames(taken);
    names.reserve(items.stream().map(Item::name).filter(Objects::nonNull).toList());
    List<BoundItem> bound = new ArrayList<>();
    for (Item item : items) {
      Optional<KeyColumn> column =
          item.argument().isEmpty() ? Optional.empty() : item.column(input.schema());
      RowKey value = RowKey.NONE;
      if (column.isPresent()) {
        value =
            valueOf(
                item,
                rows.schema(),
                input.schema().indexOf(column.get().column()),
                column.get().type());
      } else if (!item.argument().isEmpty()) {
        ComputeColumn step =
            ComputeColumn.appended(
                rows.schema(), item.argument(), Expression.parse(item.argument()));
        rows = rows.through(step, step.after(rows.schema()), "Compute " + item.argument());
        value = valueOf(item, rows.schema(), step.place(), null);
      }
      String made =
          item.function().word()
              + (column.isPresent() && item.function() != Item.Function.SESSION
                  ? "_" + value.fields().get(0).column().name()
                  : "");
      String given = item.name();
      String name = names.claim(given == null ? made : given, 2);
      if (given != null && !name.equals(given)) {
        throw new UsageException(
            "two columns would have the name '" + given + "'; give the item another");
      }
      bound.add(
          new BoundItem(
              item.function(), item.extra(), value, resultOf(item.function(), value, name), false));
    }
    return new Binding(rows, bound);
  }

  /** One of a group's own columns, which is spelled as in the group's first row. */
  static BoundItem ofGroup(RowKey.Field field) {
    return new BoundItem(
        Item.Function.FIRST,
        "",
        new RowKey(List.of(field), null),
        field.column().withoutWritable(),
        true);
  }

  private static RowKey valueOf(Item item, Schema schema, int index, @Nullable KeyParser asked) {
    Column column = schema.columns().get(index);
    Item.Function function = item.function();
    if (function.takesNumbers()) {
      // This refuses a Writable whose class is absent, and whose hex could pass for digits.
      if (column.stored() != null) {
        RowKey.of(schema.withColumns(List.of(column)), List.of(KeyColumn.of("1")));
      }
      boolean numeric =
          asked == null
              ? Conversion.of(column.type(), ColumnType.Plain.NUMBER).isPossible()
              : asked == ValueParser.INT
                  || asked == ValueParser.NUMBER
                  || asked instanceof FormattedNumber;
      if (!numeric) {
        throw new UsageException(
            "%s(%s) needs a number type".formatted(function.word(), item.argument()));
      }
      return field(
          index,
          column,
          requireNonNullElse(
              asked,
              ColumnType.isFloating(column.type()) ? ValueParser.DOUBLE : ValueParser.NUMBER));
    }
    if (function == Item.Function.SESSION) {
      return field(
          index,
          column,
          Distance.parse("session", item.extra())
              .measuring(requireNonNullElse(asked, ValueParser.UNTYPED), column));
    }
    if (!function.ranksValues()) {
      return field(
          index,
          column,
          asked != null
              ? asked
              : function == Item.Function.COUNT_DISTINCT
                  ? ValueKeys.equalityOf(column.type())
                  : ValueParser.TEXT);
    }
    RowKey.Field own =
        RowKey.of(schema.withColumns(List.of(column)), List.of(new KeyColumn("1", asked, false)))
            .fields()
            .get(0);
    RowKey key =
        new RowKey(
            List.of(new RowKey.Field(index, column, own.type(), false, own.mayBeTimes())), null);
    if (!key.order().isBytes()) {
      throw new UsageException(
          "a Writable with only its own comparator has no min or max; use "
              + item.argument()
              + ":text");
    }
    return key;
  }

  private static RowKey field(int index, Column column, @Nullable KeyParser type) {
    return new RowKey(List.of(new RowKey.Field(index, column, type, false)), null);
  }

  private static Column resultOf(Item.Function function, RowKey value, String name) {
    if (function.isRanking()
        || function == Item.Function.COUNT
        || function == Item.Function.COUNT_DISTINCT
        || function == Item.Function.SESSION) {
      return Column.of(name, ColumnType.LONG);
    }
    Column source = value.fields().get(0).column();
    if (!function.takesNumbers()) {
      return source.withoutWritable().withOnlyNulls(List.of()).optional().named(name);
    }
    ColumnType type = source.type();
    if (ColumnType.isFloating(type)) {
      return Column.of(name, ColumnType.Plain.DOUBLE);
    }
    if (function != Item.Function.SUM || !ColumnType.isFixedPoint(type)) {
      return function == Item.Function.SUM && !source.holdsQuotients()
          ? Column.of(name, ColumnType.Plain.NUMBER)
          : Column.ofQuotients(name);
    }
    ColumnType.Decimal digits = ColumnTypes.asDecimal(type);
    return Column.of(
        name,
        type instanceof ColumnType.Int whole && whole.bits() < Long.SIZE
            ? ColumnType.LONG
            : new ColumnType.Decimal(Math.max(WIDEST_DECIMAL, digits.precision()), digits.scale()));
  }

  /** The items with the types that their columns are read as. */
  static List<BoundItem> typed(List<BoundItem> items, InputKeys typing) throws IOException {
    List<BoundItem> all = new ArrayList<>();
    for (BoundItem item : items) {
      all.add(item.typed(typing));
    }
    return all;
  }

  private BoundItem typed(InputKeys typing) throws IOException {
    boolean ranked = function.ranksValues() || function == Item.Function.SESSION;
    if (takesMissing || !(ranked || function.takesNumbers())) {
      return this;
    }
    return new BoundItem(
        function,
        extra,
        ranked ? typing.forRanking(value) : typing.forValues(value),
        result,
        false);
  }

  /** Values like those of its result, given some of each column that it may look at. */
  List<Slice> examples(List<List<Slice>> columns) {
    if (value.fields().isEmpty()
        || function == Item.Function.AVG
        || function == Item.Function.MEDIAN) {
      return List.of();
    }
    RowKey.Field field = value.fields().get(0);
    return ColumnType.isText(field.column().type()) || field.column().type().equals(result.type())
        ? columns.get(field.index())
        : List.of();
  }

  /** How its states add up. */
  Total total() {
    return switch (function) {
      case SUM -> new ExactSum(ExactSum.Result.SUM, result.type());
      case AVG -> new ExactSum(ExactSum.Result.MEAN, result.type());
      case MIN, MAX, FIRST, LAST -> Total.Least.INSTANCE;
      default -> Total.Count.INSTANCE;
    };
  }

  Windows.Function window() {
    return switch (function) {
      case ROW_NUMBER -> Windows.Ranking.ROW_NUMBER;
      case RANK -> Windows.Ranking.RANK;
      case DENSE_RANK -> Windows.Ranking.DENSE_RANK;
      case LAG -> new Windows.Shift(-shift());
      case LEAD -> new Windows.Shift(shift());
      case FILL -> new Windows.Fill();
      case SESSION -> new Windows.Session(Distance.parse("session", extra).tolerance());
      default -> new Windows.Framed(total(), Frame.RUNNING);
    };
  }

  private int shift() {
    if (!extra.matches("[0-9]{0,9}") || (!extra.isEmpty() && Integer.parseInt(extra) > MAX_SHIFT)) {
      throw new UsageException(
          String.format(
              Locale.ROOT,
              "%s reaches from 0 to %,d rows, not '%s'",
              function.word(),
              MAX_SHIFT,
              extra));
    }
    return extra.isEmpty() ? 1 : Integer.parseInt(extra);
  }

  /** The names of some items' results, for a printed plan. */
  static String describe(List<BoundItem> items) {
    return items.stream().map(item -> item.result().name()).collect(joining(", "));
  }
}
