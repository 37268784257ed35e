package dev.joist.table;

import dev.joist.BadDataException;
import dev.joist.UsageException;
import dev.joist.bytes.ByteSink;
import dev.joist.bytes.Slice;
import dev.joist.format.Row;
import dev.joist.key.DateParser;
import dev.joist.key.KeyOrder;
import dev.joist.key.KeyParser;
import dev.joist.key.ValueParser;
import dev.joist.schema.FormattedNumber;
import dev.joist.schema.KeyEncoder;
import dev.joist.schema.RowKey;
import dev.joist.schema.UntypedAs;
import dev.joist.table.Condition.Operator;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A {@link Condition} on the rows of one schema. As in SQL, a missing value passes no comparison;
 * but {@code = ''} finds the missing values, and {@code != ''} the others.
 */
public final class Filter implements Serializable {
  private final RowKey key;
  private final Operator operator;
  private final ArrayList<byte[]> values = new ArrayList<>();

  /** Whether a value is the encoding of a number or date alone, without its spelling. */
  private final boolean byValue;

  private final boolean wantsMissing;

  /** The key is the condition's column, with the type that it is to be compared by. */
  public Filter(RowKey key, Condition condition) {
    this.key = key;
    this.operator = condition.operator();
    RowKey.Field field = key.fields().get(0);
    Predicate<Slice> missing = field.column().missing();
    List<Slice> texts = condition.values().stream().map(Slice::of).toList();
    this.wantsMissing = texts.stream().anyMatch(missing);
    if (wantsMissing && operator.orders()) {
      throw new UsageException(
          "--where cannot order '" + field.column().name() + "' against a missing value");
    }
    byte[] bound = operator.orders() ? valueAlone(field.type(), texts.get(0)) : null;
    this.byValue = bound != null;
    if (bound != null) {
      values.add(bound);
    } else {
      texts.stream().filter(missing.negate()).forEach(text -> values.add(encode(text)));
    }
  }

  /** The untyped order puts 1.50 beside 1.5, but {@code <= 1.5} must take both. */
  public static byte @Nullable [] valueAlone(@Nullable KeyParser type, Slice text) {
    ByteSink out = new ByteSink();
    if (type instanceof UntypedAs untyped) {
      boolean parsed =
          ValueParser.NUMBER.parse(text, out)
              || DateParser.iso().parse(text, out)
              || untyped.spelling().parse(text, out);
      return parsed ? out.toArray() : null;
    }
    return type == ValueParser.UNTYPED && ValueParser.NUMBER.parse(text, out)
        ? out.toArray()
        : null;
  }

  private byte[] encode(Slice text) {
    ByteSink out = new ByteSink();
    try {
      key.encoder().encodeValues(List.of(text), out);
    } catch (BadDataException e) {
      // A bound may be written plainly, whatever the column's own spelling.
      KeyParser type = key.fields().get(0).type();
      KeyParser plain = type instanceof DateParser ? DateParser.iso() : ValueParser.NUMBER;
      if (!(type instanceof DateParser || type instanceof FormattedNumber)
          || !plain.parse(text, out)) {
        throw new UsageException(
            "--where: " + text.quoted() + " does not fit the type of " + key.written().get(0), e);
      }
    }
    return out.toArray();
  }

  /** A test for one thread. It throws {@link BadDataException} for a value of the wrong type. */
  public Predicate<Row> test() {
    KeyEncoder encoder = key.encoder();
    KeyOrder order = key.order().keys();
    ByteSink encoded = new ByteSink();
    return row -> {
      encoded.clear();
      if (!encoder.encode(row, encoded)) {
        return wantsMissing && operator == Operator.EQUAL;
      }
      for (byte[] value : values) {
        int length = byValue ? Math.min(encoded.size(), value.length) : encoded.size();
        int comparison = order.compare(encoded.array(), 0, length, value, 0, value.length);
        if (comparison == 0 || operator.orders()) {
          return passes(comparison);
        }
      }
      return operator == Operator.NOT_EQUAL;
    };
  }

  private boolean passes(int comparison) {
    return switch (operator) {
      case EQUAL -> comparison == 0;
      case NOT_EQUAL -> comparison != 0;
      case LESS -> comparison < 0;
      case AT_MOST -> comparison <= 0;
      case GREATER -> comparison > 0;
      case AT_LEAST -> comparison >= 0;
    };
  }
}
