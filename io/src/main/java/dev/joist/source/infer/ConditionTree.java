package dev.joist.source.infer;

import static dev.joist.Wording.mark;

import dev.joist.BadDataException;
import dev.joist.UsageException;
import dev.joist.core.bytes.ByteSink;
import dev.joist.core.bytes.Slice;
import dev.joist.core.expression.Comparison.Operator;
import dev.joist.core.expression.Expression;
import dev.joist.core.expression.KeyForm;
import dev.joist.core.key.KeyOrder;
import dev.joist.core.key.KeyParser;
import dev.joist.core.row.ColumnType;
import dev.joist.core.row.ExactNumber;
import dev.joist.core.row.IsoReader;
import dev.joist.core.row.Moment;
import dev.joist.core.row.Row;
import dev.joist.core.row.ValueKeys;
import dev.joist.schema.KeyColumn;
import dev.joist.schema.KeyTypes;
import dev.joist.schema.RowKey;
import dev.joist.schema.RowKeyEncoder;
import dev.joist.schema.Schema;
import dev.joist.schema.UntypedAs;
import dev.joist.source.step.KeepRows;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Makes a {@link Condition} an {@link Expression}. A typed column in its own order gives the very
 * comparison that SQL would; any other is compared as a key. A missing value passes no comparison,
 * but {@code = ''} finds the missing values, and {@code != ''} the others.
 */
final class ConditionTree {
  private final Schema schema;
  private final RowKey.Field field;
  private final Condition condition;
  private final Operator operator;

  private ConditionTree(Schema schema, RowKey.Field field, Condition condition) {
    this.schema = schema;
    this.field = field;
    this.condition = condition;
    this.operator = condition.operator();
  }

  /** The field is the condition's column, with the type that it is to be compared by. */
  static KeepRows step(Schema schema, RowKey.Field field, Condition condition) {
    return KeepRows.of(schema, of(schema, field, condition), KeepRows.WHERE);
  }

  static Expression of(Schema schema, RowKey.Field field, Condition condition) {
    return new ConditionTree(schema, field, condition).tree();
  }

  private Expression tree() {
    Predicate<Slice> missing = field.column().missingText();
    List<Slice> texts = condition.values().stream().map(Slice::of).toList();
    boolean wantsMissing =
        texts.stream().anyMatch(missing.or(text -> text.length() == 0 && !operator.orders()));
    if (operator.orders()) {
      if (wantsMissing) {
        throw new UsageException(
            mark("--where cannot order '") + field.column().name() + "' against a missing value");
      }
      return bounded(texts.get(0));
    }
    Expression comparison =
        comparison(texts.stream().filter(missing.negate()).filter(this::isValue).toList());
    return wantsMissing && operator != Operator.NOT_EQUAL ? comparison.trueIfNull() : comparison;
  }

  /** Beside a real null the empty string is a value, but only of text. */
  private boolean isValue(Slice text) {
    KeyParser type = field.type();
    return text.length() > 0 || type == null || type.parse(text, new ByteSink());
  }

  private Expression bounded(Slice bound) {
    byte[] value = KeyTypes.valueAlone(field.type(), bound);
    if (value != null) {
      return compareKeys(List.of(value), new AsKey(field, value.length, List.of()));
    }
    if (field.type() instanceof UntypedAs) {
      throw misfit(bound);
    }
    ValueCategory category = ValueShape.categoryOf(bound);
    if (field.isUntyped() && category.isSpelled() && category.standIn == null) {
      throw new UsageException(
          mark("--where: write %s as a plain number or as yyyy-MM-dd, or give %s a type, such as :text")
              .formatted(bound.quoted(), written()));
    }
    return comparison(List.of(bound));
  }

  private Expression comparison(List<Slice> values) {
    // This also refuses a value that does not fit.
    List<byte[]> keys = values.stream().map(this::encode).toList();
    List<String> texts = values.stream().map(Slice::toString).toList();
    return !values.isEmpty() && hasOwnOrder() && values.stream().allMatch(this::isSqlConstant)
        ? Expression.compare(condition.column().column(), operator, texts)
        : compareKeys(keys, new AsKey(field, Integer.MAX_VALUE, texts));
  }

  private Expression compareKeys(List<byte[]> keys, AsKey form) {
    return Expression.compareKeys(
        written() + " " + operator.sign() + " " + String.join(",", condition.values()),
        condition.column().column(),
        form,
        operator,
        keys);
  }

  private boolean hasOwnOrder() {
    KeyParser own = ValueKeys.parserOf(field.column().type());
    KeyParser asked = condition.column().type();
    return field.column().isTyped()
        && own != null
        && (asked == null
            || (asked.word().equals(own.word()) && !RowKey.mayHoldTimes(schema, field.column())));
  }

  /** Whether SQL reads this text, which fits the column's key, as the same value. */
  private boolean isSqlConstant(Slice text) {
    ColumnType type = field.column().type();
    if (ColumnType.isFixedPoint(type)) {
      return new ExactNumber().parse(text);
    }
    if (Moment.isTemporal(type)) {
      return type instanceof ColumnType.Time
          ? new IsoReader().readTime(text, new Moment())
          : new IsoReader().readDateTime(text, new Moment());
    }
    return type == ColumnType.Plain.STRING
        || (type == ColumnType.Plain.BOOLEAN && text.toString().matches("true|false"))
        || (type == ColumnType.Plain.BYTES && text.toString().matches("(?:[0-9a-f]{2})++"));
  }

  private byte[] encode(Slice text) {
    KeyParser type = field.type();
    ByteSink out = new ByteSink();
    if (type != null) {
      if (!KeyTypes.parseLiteral(type, text, out)) {
        throw misfit(text);
      }
      return out.toArray();
    }
    try {
      new RowKey(List.of(field), null).encoder().encodeValues(List.of(text), out);
    } catch (BadDataException e) {
      throw new UsageException(mark("--where: ") + e.text(), e);
    }
    return out.toArray();
  }

  private UsageException misfit(Slice text) {
    return new UsageException(
        mark("--where: ") + text.quoted() + " does not fit the type of " + written());
  }

  private KeyColumn written() {
    return new KeyColumn(field.column().name(), field.type(), false);
  }

  /**
   * A column as its key field.
   *
   * @param length how much of the field is compared. A bound of 1.5 leaves the spelling out, so
   *     that it takes 1.50 too
   * @param sought the values that an equality looks for
   */
  private record AsKey(RowKey.Field field, int length, List<String> sought) implements KeyForm {
    @Override
    public Reader reader(int column) {
      RowKey.Field moved = new RowKey.Field(column, field.column(), field.type(), false);
      RowKey key = new RowKey(List.of(moved), null);
      RowKeyEncoder encoder = key.encoder();
      OtherSpellings others = new OtherSpellings(moved, sought);
      ByteSink encoded = new ByteSink();
      Slice view = new Slice();
      return new Reader() {
        @Override
        public KeyOrder order() {
          return key.order().keys();
        }

        @Override
        public @Nullable Slice read(Row row) {
          encoded.clear();
          return encoder.encode(row, encoded)
              ? view.set(encoded.array(), 0, Math.min(encoded.size(), length))
              : null;
        }

        @Override
        public void unmatched(Row row) {
          others.check(row, view);
        }
      };
    }
  }
}
