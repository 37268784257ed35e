package dev.joist.key;

import dev.joist.core.bytes.ByteSink;
import dev.joist.core.bytes.Slice;
import dev.joist.core.key.KeyEncoding;
import dev.joist.core.key.ValueParser;
import dev.joist.core.row.Moment;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.apache.beam.sdk.transforms.SerializableBiConsumer;
import org.apache.beam.sdk.transforms.SerializableFunction;
import org.apache.beam.sdk.values.Row;
import org.apache.beam.sdk.values.TypeDescriptor;
import org.jspecify.annotations.Nullable;

/**
 * The key types. All ascend until {@link KeyType#descending} turns them round.
 *
 * <pre>{@code
 * KeyType<Reading> key =
 *     Keys.of(Reading::station, Keys.text()).then(Reading::time, Keys.int64().descending());
 * }</pre>
 */
public final class Keys {

  private static final long SECONDS_PER_DAY = 86_400;

  private Keys() {}

  /** Strings by their UTF-8 bytes, which is by code point. The empty string is a value. */
  public static KeyType<String> text() {
    return single("text", "text", (value, out) -> KeyEncoding.bytes(Slice.of(value), out));
  }

  /** Arrays by their unsigned bytes. */
  public static KeyType<byte[]> bytes() {
    return single("bytes", "bytes", (value, out) -> KeyEncoding.bytes(Slice.of(value), out));
  }

  /** Strings that spell numbers by value, then all others as text; equal only if spelled alike. */
  public static KeyType<String> untyped() {
    return single(
        "untyped", "untyped", (value, out) -> ValueParser.UNTYPED.parse(Slice.of(value), out));
  }

  /** False, then true. */
  public static KeyType<Boolean> bool() {
    return single("bool", "boolean", (value, out) -> KeyEncoding.integer(value ? 1 : 0, out));
  }

  /** Integers, which match the equal {@link #int64} and {@link #decimal}. */
  public static KeyType<Integer> int32() {
    return single("int32", KeyEncoder.NUMBER, (value, out) -> KeyEncoding.integer(value, out));
  }

  /** Longs, which match the equal {@link #int32} and {@link #decimal}. */
  public static KeyType<Long> int64() {
    return single("int64", KeyEncoder.NUMBER, KeyEncoding::integer);
  }

  /** Exact decimals by value: 1.50 equals 1.5. */
  public static KeyType<BigDecimal> decimal() {
    return single("decimal", KeyEncoder.NUMBER, KeyEncoding::decimal);
  }

  /** Doubles by value: -0.0 is 0.0, and NaN equals itself and is above infinity. */
  public static KeyType<Double> float64() {
    return single("float64", KeyEncoder.DOUBLE, KeyEncoding::float64);
  }

  /** Dates, each of which matches its midnight in UTC. */
  public static KeyType<LocalDate> date() {
    return single(
        "date", KeyEncoder.DATE, (value, out) -> KeyEncoding.time(value.toEpochDay(), 0, out));
  }

  /** Dates with a time, which count as UTC beside an {@link #instant}. */
  public static KeyType<LocalDateTime> dateTime() {
    return single(
        "dateTime", KeyEncoder.DATE, (value, out) -> time(value.toInstant(ZoneOffset.UTC), out));
  }

  /** Instants, to the nanosecond. */
  public static KeyType<Instant> instant() {
    return single("instant", KeyEncoder.DATE, Keys::time);
  }

  /** Values by what {@code getter} gives. {@link KeyType#then} adds further fields. */
  public static <T, K> KeyType<T> of(SerializableFunction<T, @Nullable K> getter, KeyType<K> type) {
    return type.via(getter);
  }

  /**
   * The rows of a collection by these fields, with the types that its schema gives them. A dot
   * leads into a nested row, as in {@code user.id}. A name that the schema lacks, or a field that
   * has no order, is refused when the pipeline is built.
   */
  public static KeyType<Row> fields(String first, String... more) {
    return fields(Row.class, first, more);
  }

  /**
   * {@link #fields(String, String...)} for a class that has a Beam schema.
   *
   * @param type tells the compiler what the elements are; the schema is that of their collection
   */
  public static <T> KeyType<T> fields(Class<T> type, String first, String... more) {
    return fields(TypeDescriptor.of(type), first, more);
  }

  /** {@link #fields(Class, String, String...)} for a class with type parameters. */
  public static <T> KeyType<T> fields(TypeDescriptor<T> type, String first, String... more) {
    List<String> names = Stream.concat(Stream.of(first), Arrays.stream(more)).toList();
    return new KeyType<>(
        String.join(", ", names),
        coder ->
            names.stream()
                .flatMap(name -> RowKeys.field(coder, name).resolve(null).stream())
                .toList());
  }

  private static void time(Instant instant, ByteSink out) {
    long second = Math.floorMod(instant.getEpochSecond(), SECONDS_PER_DAY);
    KeyEncoding.time(
        Math.floorDiv(instant.getEpochSecond(), SECONDS_PER_DAY),
        second * Moment.NANOS_PER_SECOND + instant.getNano(),
        out);
  }

  private static <K> KeyType<K> single(
      String name, String kind, SerializableBiConsumer<K, ByteSink> writer) {
    KeyField<K> field =
        new KeyField<>(
            kind,
            false,
            (value, out) -> {
              writer.accept(value, out);
              return true;
            });
    return new KeyType<>(name, coder -> List.of(field));
  }
}
