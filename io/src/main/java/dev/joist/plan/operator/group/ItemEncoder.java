package dev.joist.plan.operator.group;

import static java.util.Objects.requireNonNull;

import dev.joist.BadDataException;
import dev.joist.core.bytes.ByteSink;
import dev.joist.core.bytes.Slice;
import dev.joist.core.expression.Missing;
import dev.joist.core.key.KeyEncoding;
import dev.joist.core.key.ValueParser;
import dev.joist.core.operator.ExactSum;
import dev.joist.core.operator.Total;
import dev.joist.core.row.ColumnType;
import dev.joist.core.row.ExactNumber;
import dev.joist.core.row.Packed;
import dev.joist.core.row.Row;
import dev.joist.schema.FormattedNumber;
import dev.joist.schema.RowKey;
import dev.joist.schema.RowKeyEncoder;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** Writes what one row gives one {@link BoundItem}. It belongs to one thread. */
final class ItemEncoder {
  /** Past this, an exact sum would be absurdly long. */
  private static final int MAX_DIGITS = 10_000;

  private final BoundItem item;
  private final RowKey.@Nullable Field field;
  private final Missing missing;
  private final RowKeyEncoder key;
  private final boolean checksType;
  private final boolean sumsPlainText;
  private final ExactNumber number = new ExactNumber();
  private final ByteSink rank = new ByteSink();
  private final ByteSink state = new ByteSink();

  ItemEncoder(BoundItem item) {
    this.item = item;
    this.field = item.value().fields().isEmpty() ? null : item.value().fields().get(0);
    this.missing =
        field == null || item.takesMissing()
            ? row -> false
            : field.column().missingAt(field.index());
    this.key = item.value().encoder();
    // Text that is only counted or copied need not fit a key, and a typed number needs no check.
    boolean plain =
        field == null
            || item.takesMissing()
            || (item.function().takesNumbers()
                ? ColumnType.isFixedPoint(field.column().type())
                    && field.type() == ValueParser.NUMBER
                : field.type() == ValueParser.TEXT);
    this.sumsPlainText =
        (item.function() == Item.Function.SUM || item.function() == Item.Function.AVG)
            && field != null
            && field.type() == ValueParser.NUMBER
            && field.column().stored() == null
            && ColumnType.isText(field.column().type());
    this.checksType = !plain || item.function().ranksValues() || item.function().isOrdered();
  }

  /**
   * Appends a packed field: an aggregate's state for this row alone, or a window function's
   * argument.
   *
   * @param order the row's place in its group's order, which ends with its position
   */
  void write(Row row, Slice order, ByteSink out) {
    rank.clear();
    state.clear();
    // A number that is read once need not be read as a key too, to see that it is one.
    if (sumsPlainText
        && !missing.test(row)
        && number.parse(row.text(requireNonNull(field).index()))) {
      ExactSum.writeTerm(number, state);
      Packed.writeField(state.slice(), out);
      return;
    }
    if (checksType ? !key.encode(row, rank) || missing.test(row) : missing.test(row)) {
      rank.clear();
      Packed.writeNull(out);
      return;
    }
    switch (item.function()) {
      case SUM, AVG -> writeTerm(row);
      case MIN, MAX -> least(rank.slice(), order, row);
      case FIRST, LAST -> least(order, order, row);
      case LAG, LEAD, FILL -> state.write(row.value(requireNonNull(field).index()));
      case SESSION -> state.write(rank.slice());
      default -> Packed.putLong(1, state);
    }
    Packed.writeField(state.slice(), out);
  }

  /** Appends the key of the value that {@link #write} has just met, or null. */
  void writeKey(ByteSink out) {
    if (rank.size() == 0) {
      Packed.writeNull(out);
    } else {
      Packed.writeField(rank.slice(), out);
    }
  }

  private void least(Slice by, Slice order, Row row) {
    state.write(by);
    if (item.function() == Item.Function.MAX || item.function() == Item.Function.LAST) {
      KeyEncoding.invert(state, 0);
    }
    if (item.function().ranksValues()) {
      // Of equal values that are spelled differently, the earliest wins.
      state.write(order.array(), order.end() - Long.BYTES, Long.BYTES);
    }
    Total.Least.endState(row, requireNonNull(field).index(), state);
  }

  private void writeTerm(Row row) {
    RowKey.Field own = requireNonNull(field);
    ColumnType type = own.column().type();
    double real =
        ColumnType.isFloating(type) ? Packed.getFloating(row.value(own.index()), type) : 0;
    if (Double.isFinite(real)) {
      ExactSum.writeTerm(numberOf(row), state);
    } else {
      ExactSum.writeNonFinite(real, state);
    }
  }

  private ExactNumber numberOf(Row row) {
    RowKey.Field own = requireNonNull(field);
    if (ColumnType.isFixedPoint(own.column().type())) {
      return number.setPacked(
          row.value(own.index()),
          own.column().type() instanceof ColumnType.Decimal decimal ? decimal.scale() : 0);
    }
    Slice text = row.text(own.index());
    Slice plain =
        own.type() instanceof FormattedNumber spelling
            ? Slice.of(requireNonNull(spelling.plain(text)))
            : text;
    if (number.parse(plain)) {
      return number;
    }
    BigDecimal big = plain.length() < MAX_DIGITS ? new BigDecimal(plain.toString().strip()) : null;
    if (big == null || Math.abs(big.scale()) > MAX_DIGITS) {
      throw new BadDataException(
          "column '%s' holds %s, and sums are limited to numbers of %,d digits"
              .formatted(own.column().name(), text.quoted(), MAX_DIGITS));
    }
    return number.set(big);
  }
}
