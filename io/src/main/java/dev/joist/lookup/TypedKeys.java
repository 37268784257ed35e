package dev.joist.lookup;

import dev.joist.BadDataException;
import dev.joist.UsageException;
import dev.joist.core.bytes.ByteSink;
import dev.joist.core.bytes.Slice;
import dev.joist.core.key.KeyEncoding;
import dev.joist.core.key.KeyOrder;
import dev.joist.core.key.ValueParser;
import dev.joist.format.Dialect;
import dev.joist.format.text.RowParser;
import dev.joist.schema.KeyColumn;
import dev.joist.schema.KeyTypes;
import dev.joist.schema.RowKey;
import dev.joist.writable.WritableType;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Turns keys that a user typed into ranges. A composite key is a CSV row, or the start of one. */
final class TypedKeys {
  private final RowKey key;
  private final KeyOrder order;

  /** In which fields a zero is read as -0.0; null to read it as it was typed. */
  private final @Nullable Predicate<RowKey.Field> negativeZero;

  TypedKeys(RowKey key) {
    this(key, null);
  }

  TypedKeys(RowKey key, @Nullable Predicate<RowKey.Field> negativeZero) {
    if (!key.canEncode()) {
      throw new UsageException(
          "a dataset that is keyed by %s cannot be searched; read it with cat, or sort it again"
              .formatted(KeyColumn.describe(key.written())));
    }
    this.key = key;
    this.negativeZero = negativeZero;
    this.order = key.order().keys();
  }

  KeyRange matching(String text) {
    List<Slice> values = values(text);
    Slice encoded = encode(text, values).slice();
    boolean whole = values.size() == key.fields().size();
    return new KeyRange(
        order, encoded, KeyRange.Start.AT, encoded, whole ? KeyRange.End.AT : KeyRange.End.WITHIN);
  }

  KeyRange between(@Nullable String from, @Nullable String to) {
    return new KeyRange(order, bound(from), KeyRange.Start.AT, bound(to), KeyRange.End.BEFORE);
  }

  /** The untyped order keeps 1.5 and 1.50 apart, but a bound must not fall between them. */
  private @Nullable Slice bound(@Nullable String text) {
    if (text == null || text.isEmpty()) {
      return null;
    }
    List<Slice> values = values(text);
    int last = values.size() - 1;
    RowKey.Field field = key.fields().get(last);
    byte[] value =
        key.writable() == null && !field.column().missingText().test(values.get(last))
            ? KeyTypes.valueAlone(field.type(), values.get(last))
            : null;
    if (value == null) {
      return encode(text, values).slice();
    }
    ByteSink encoded = encode(text, values.subList(0, last));
    int start = encoded.size();
    encoded.write(value);
    if (field.descending()) {
      KeyEncoding.invert(encoded, start);
    }
    return encoded.slice();
  }

  private List<Slice> values(String text) {
    Slice typed = Slice.of(text);
    int fields = key.fields().size();
    if (fields == 1) {
      return List.of(typed);
    }
    List<Slice> values;
    try {
      values = RowParser.fields(Dialect.CSV, typed);
    } catch (BadDataException e) {
      throw refusal(text, "it is not one CSV row; quote a value that holds a comma or a quote", e);
    }
    if (values.size() > fields) {
      throw refusal(
          text, "it has " + values.size() + " values; quote one that holds a comma", null);
    }
    WritableType writable = key.writable();
    if (values.size() < fields && writable != null && writable.keyParser() != ValueParser.TEXT) {
      throw refusal(text, "a " + writable.className() + " needs all of its values", null);
    }
    return values;
  }

  private ByteSink encode(String text, List<Slice> values) {
    ByteSink encoded = new ByteSink();
    try {
      key.encoder()
          .encodeValues(
              IntStream.range(0, values.size())
                  .mapToObj(i -> signed(key.fields().get(i), values.get(i)))
                  .toList(),
              encoded);
    } catch (BadDataException e) {
      // A column's error gives advice about the data, which is not what is wrong here.
      String problem = e.text();
      int advice = problem.lastIndexOf("; ");
      throw refusal(text, advice < 0 ? problem : problem.substring(0, advice), e);
    }
    return encoded;
  }

  private Slice signed(RowKey.Field field, Slice value) {
    if (negativeZero == null
        || field.type() != ValueParser.SIGNED_DOUBLE
        || field.column().missingText().test(value)
        || !SignedZeros.isZero(value)) {
      return value;
    }
    return Slice.of(negativeZero.test(field) ? "-0.0" : "0.0");
  }

  private UsageException refusal(String text, String problem, @Nullable Throwable cause) {
    return new UsageException(
        "%s is not a key of %s: %s"
            .formatted(Slice.of(text).quoted(), KeyColumn.describe(key.written()), problem),
        cause);
  }
}
