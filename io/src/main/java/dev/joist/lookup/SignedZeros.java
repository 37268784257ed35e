package dev.joist.lookup;

import dev.joist.core.bytes.ByteSink;
import dev.joist.core.bytes.Slice;
import dev.joist.core.key.ValueParser;
import dev.joist.core.row.Row;
import dev.joist.schema.RowKey;
import dev.joist.schema.RowKeyEncoder;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A search that has a zero in a bound, in a dataset whose stored key tells -0.0 from 0.0. It reads
 * from the first of the two to the last, and keeps the rows that it would find if they were one.
 *
 * @param stored the stored keys to read
 * @param wanted for one thread
 */
record SignedZeros(KeyRange stored, Predicate<Row> wanted) {
  /** Empty for any other search. */
  static Optional<SignedZeros> of(RowKey key, Function<TypedKeys, KeyRange> search) {
    if (!key.isRetired()) {
      return Optional.empty();
    }
    KeyRange first = search.apply(new TypedKeys(key, field -> !field.descending()));
    KeyRange last = search.apply(new TypedKeys(key, RowKey.Field::descending));
    if (isSame(first.from(), last.from()) && isSame(first.to(), last.to())) {
      return Optional.empty();
    }
    KeyRange exact = search.apply(new TypedKeys(key, field -> false));
    RowKeyEncoder encoder = byValue(key).encoder();
    ByteSink encoded = new ByteSink();
    return Optional.of(
        new SignedZeros(
            new KeyRange(first.order(), first.from(), first.start(), last.to(), last.end()),
            row -> {
              encoded.clear();
              encoder.encode(row, encoded);
              return !exact.startsAfter(encoded.slice()) && !exact.endsBefore(encoded.slice());
            }));
  }

  private static RowKey byValue(RowKey key) {
    return new RowKey(
        key.fields().stream()
            .map(
                field ->
                    field.type() == ValueParser.SIGNED_DOUBLE
                        ? field.withType(ValueParser.DOUBLE)
                        : field)
            .toList(),
        key.writable());
  }

  private static boolean isSame(@Nullable Slice one, @Nullable Slice other) {
    return one == null || other == null || one.compare(other) == 0;
  }

  /** Whether a value that a user typed is a zero of either sign. */
  static boolean isZero(Slice text) {
    return Arrays.equals(keyOf(text), keyOf(Slice.of("0")));
  }

  private static byte[] keyOf(Slice text) {
    ByteSink key = new ByteSink();
    ValueParser.DOUBLE.parse(text, key);
    return key.toArray();
  }
}
