package dev.joist.plan.operator.group;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.joist.UsageException;
import dev.joist.core.bytes.Slice;
import dev.joist.core.key.KeyParser;
import dev.joist.core.key.ValueParser;
import dev.joist.core.operator.Deviation;
import dev.joist.core.operator.ExactSum;
import dev.joist.core.operator.OrderedAggregate;
import dev.joist.core.operator.Total;
import dev.joist.core.operator.Windows;
import dev.joist.core.row.ColumnType;
import dev.joist.core.row.ColumnTypes;
import dev.joist.core.row.Conversion;
import dev.joist.core.row.ValueKeys;
import dev.joist.plan.logical.Node;
import dev.joist.schema.Column;
import dev.joist.schema.FormattedNumber;
import dev.joist.schema.KeyColumn;
import dev.joist.schema.RowKey;
import dev.joist.schema.Schema;
import dev.joist.source.infer.InputKeys;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A {@link Call} bound to the rows that it looks at.
 *
 * @param value the column that it looks at, as a key; no column if it takes no argument
 * @param source the column that its result is taken from: that of {@code value}, but for {@code
 *     min_by} and {@code max_by}
 * @param filter the boolean column that says which rows count, or -1
 * @param takesMissing whether a missing value counts, as it does in a group's own columns
 */
record BoundItem(
    Call call,
    RowKey value,
    RowKey.@Nullable Field source,
    int filter,
    Column result,
    boolean takesMissing)
    implements Serializable {
  private static final int WIDEST_DECIMAL = 38;

  /**
   * Items, and their rows, which have a column more for each argument that is an expression, and
   * for each filter.
   */
  record Binding(Node rows, List<BoundItem> items) {}

  /** Binds some calls, which are given by the names of their results. */
  static Binding bind(Node input, Map<String, Call> calls) {
    Arguments arguments = new Arguments(input);
    List<BoundItem> bound = new ArrayList<>();
    calls.forEach(
        (name, call) -> {
          int filter = call.filter() == null ? -1 : arguments.condition(call.filter());
          List<RowKey.Field> fields =
              call.values().stream().map(value -> arguments.field(value, call.filter())).toList();
          RowKey value =
              fields.isEmpty()
                  ? RowKey.NONE
                  : valueOf(call, arguments.rows().schema(), fields.get(fields.size() - 1));
          RowKey.Field source = fields.isEmpty() ? null : fields.get(0);
          bound.add(
              new BoundItem(
                  call, value, source, filter, resultOf(call.function(), source, name), false));
        });
    return new Binding(arguments.rows(), bound);
  }

  Item.Function function() {
    return call.function();
  }

  /** The columns that it reads. */
  BitSet columns() {
    BitSet columns = value.columns();
    if (source != null) {
      columns.set(source.index());
    }
    if (filter >= 0) {
      columns.set(filter);
    }
    return columns;
  }

  /** One of a group's own columns, which is spelled as in the group's first row. */
  static BoundItem ofGroup(RowKey.Field field) {
    return new BoundItem(
        Call.of(Item.Function.FIRST),
        new RowKey(List.of(field), null),
        field,
        -1,
        field.column().withoutWritable(),
        true);
  }

  private static RowKey valueOf(Call call, Schema schema, RowKey.Field argument) {
    int index = argument.index();
    Column column = argument.column();
    KeyParser asked = argument.type();
    Item.Function function = call.function();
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
            "%s(%s) needs a number type".formatted(function.word(), call.arguments().get(0)));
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
          call.gap().measuring(requireNonNullElse(asked, ValueParser.UNTYPED), column));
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
              + column.name()
              + ":text");
    }
    return key;
  }

  private static RowKey field(int index, Column column, @Nullable KeyParser type) {
    return new RowKey(List.of(new RowKey.Field(index, column, type, false)), null);
  }

  private static Column resultOf(
      Item.Function function, RowKey.@Nullable Field argument, String name) {
    if (argument == null
        || function == Item.Function.COUNT
        || function == Item.Function.COUNT_DISTINCT
        || function == Item.Function.SESSION) {
      return Column.of(name, ColumnType.LONG);
    }
    Column source = argument.column();
    if (function.collects()) {
      ColumnType element = source.isTyped() ? source.type() : ColumnType.Plain.STRING;
      return Column.of(
          name,
          function == Item.Function.LIST
              ? new ColumnType.ListOf(element)
              : ColumnType.Plain.STRING);
    }
    if (!function.takesNumbers()) {
      return source.withoutWritable().withOnlyNulls(List.of()).optional().named(name);
    }
    ColumnType type = source.type();
    if (ColumnType.isFloating(type) || function == Item.Function.STDDEV) {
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
    Item.Function function = function();
    boolean ranked = function.ranksValues() || function == Item.Function.SESSION;
    if (takesMissing || !(ranked || function.takesNumbers())) {
      return this;
    }
    return new BoundItem(
        call,
        ranked ? typing.forRanking(value) : typing.forValues(value),
        source,
        filter,
        result,
        false);
  }

  /** Values like those of its result, given some of each column that it may look at. */
  List<Slice> examples(List<List<Slice>> columns) {
    if (source == null
        || function().collects()
        || (function().takesNumbers() && function() != Item.Function.SUM)) {
      return List.of();
    }
    ColumnType type = source.column().type();
    return ColumnType.isText(type) || type.equals(result.type())
        ? columns.get(source.index())
        : List.of();
  }

  /** How its states add up. */
  Total total() {
    return switch (function()) {
      case SUM -> new ExactSum(ExactSum.Result.SUM, result.type());
      case AVG -> new ExactSum(ExactSum.Result.MEAN, result.type());
      case STDDEV -> Deviation.INSTANCE;
      case MIN, MAX, MIN_BY, MAX_BY, FIRST, LAST -> Total.Least.INSTANCE;
      default -> Total.Count.INSTANCE;
    };
  }

  /** What an aggregate that needs its values in order makes of them. */
  OrderedAggregate ordered() {
    return switch (function()) {
      case MEDIAN, QUANTILE_CONT -> new OrderedAggregate.Quantile(call.fraction());
      case LIST -> new OrderedAggregate.Collected(result.name(), null);
      case STRING_AGG -> new OrderedAggregate.Collected(result.name(), call.separator());
      default -> new OrderedAggregate.DistinctCount();
    };
  }

  /** Its function, for rows in this order. */
  Windows.Function window(RowKey order) {
    return switch (function()) {
      case ROW_NUMBER -> Windows.Ranking.ROW_NUMBER;
      case RANK -> Windows.Ranking.RANK;
      case DENSE_RANK -> Windows.Ranking.DENSE_RANK;
      case LAG -> new Windows.Shift(-call.rows());
      case LEAD -> new Windows.Shift(call.rows());
      case FILL -> new Windows.Fill();
      case SESSION -> new Windows.Session(call.gap().tolerance());
      default -> new Windows.Framed(total(), call.frame().in(order));
    };
  }

  /** The names of some items' results, for a printed plan. */
  static String describe(List<BoundItem> items) {
    return items.stream().map(item -> item.result().name()).collect(joining(", "));
  }
}
