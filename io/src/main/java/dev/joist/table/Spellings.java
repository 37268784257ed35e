package dev.joist.table;

import dev.joist.BadDataException;
import dev.joist.bytes.ByteSink;
import dev.joist.bytes.Slice;
import dev.joist.key.DateParser;
import dev.joist.key.KeyParser;
import dev.joist.key.ValueParser;
import dev.joist.schema.FormattedNumber;
import dev.joist.schema.RowKey;
import dev.joist.schema.Schema;
import dev.joist.schema.UntypedAs;
import dev.joist.storage.Storage;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Sees when a column that is to be ordered holds numbers or dates in another spelling than the
 * plain one, and gives it the type that reads them. Where two readings are possible, it asks.
 */
public final class Spellings {
  /** The share of a column's distinct values that must fit a spelling for it to be adopted. */
  private static final double MOST = 0.8;

  private static final int DEEP_ROWS = 200_000;
  private static final int TRIED_VALUES = 200;
  private static final List<String> DATES =
      List.of(
          "d/M/yyyy",
          "M/d/yyyy",
          "d-M-yyyy",
          "M-d-yyyy",
          "d.M.yyyy",
          "yyyy/M/d",
          "yyyy.M.d",
          "yyyy-M-d",
          "d MMM yyyy",
          "d MMMM yyyy",
          "d-MMM-yyyy",
          "MMM d[,] yyyy",
          "MMMM d[,] yyyy");
  private static final List<String> TIMES = List.of("[ H:mm[:ss]]", " h:mm[:ss] a");
  private static final Pattern DATE_LIKE =
      Pattern.compile("(\\d{1,4}[-/. ]\\w{1,9}[-/. ]|\\p{L}{3,9} \\d{1,2},? )\\d{1,4}( .*)?");
  private static final Pattern SHORT_YEAR =
      Pattern.compile("\\d{1,2}(/\\d{1,2}/|\\.\\d\\d\\.|[- ]\\p{L}{3}[- ])\\d\\d( .*)?");
  private static final Pattern ISO_DATE = Pattern.compile("\\d{4}-\\d\\d-\\d\\d.*");

  private final Glance glance;
  private final Schema schema;
  private final Consumer<String> notes;
  private final Map<Integer, String> plainNumbers = new TreeMap<>();

  /** Each type that is adopted is explained to {@code notes}. */
  public Spellings(Storage storage, Table table, Consumer<String> notes) {
    this.glance = new Glance(storage, table);
    this.schema = table.schema();
    this.notes = notes;
  }

  /** The key with the types that its columns' spellings call for. */
  public RowKey adopt(RowKey key) throws IOException {
    List<RowKey.Field> fields = new ArrayList<>();
    for (RowKey.Field field : key.fields()) {
      fields.add(field.withType(typeOf(field)));
    }
    return new RowKey(fields, key.writable());
  }

  /** The untyped columns, by index, in which nothing but plain numbers was seen. */
  public Map<Integer, String> plainNumbers() {
    return plainNumbers;
  }

  private @Nullable KeyParser typeOf(RowKey.Field field) throws IOException {
    KeyParser type = field.type();
    boolean untyped = type == ValueParser.UNTYPED;
    boolean date = type instanceof DateParser && type.word().equals("date");
    if (!untyped && !date && type != ValueParser.NUMBER) {
      return type;
    }
    List<String> values = glance.spread(field.index());
    KeyParser plain = date ? DateParser.iso() : ValueParser.NUMBER;
    List<String> odd = values.stream().filter(value -> !fits(plain, value)).toList();
    if (untyped && odd.isEmpty() && !values.isEmpty()) {
      plainNumbers.put(field.index(), field.column().name());
    }
    if (odd.isEmpty() || (untyped && odd.stream().allMatch(value -> isPlainText(value)))) {
      return type;
    }
    List<KeyParser> best = best(candidates(type, odd), values, odd);
    if (best.size() > 1) {
      values = glance.many(field.index(), DEEP_ROWS);
      best = best(best, values, odd);
    }
    String example =
        Slice.of(odd.stream().filter(value -> !isPlainText(value)).findFirst().orElse(odd.get(0)))
            .quoted();
    return choose(field, best, example, odd);
  }

  private @Nullable KeyParser choose(
      RowKey.Field field, List<KeyParser> best, String example, List<String> odd) {
    String column = field.column().name();
    if (best.size() > 1) {
      throw new BadDataException(
          "%s: column '%s' holds values such as %s, which can be read in two ways; say %s:%s or %s:%s, or %s:text"
              .formatted(
                  schema.name(),
                  column,
                  example,
                  column,
                  best.get(0).word(),
                  column,
                  best.get(1).word(),
                  column));
    }
    if (best.size() == 1) {
      notes.accept(
          "column '%s' holds values such as %s, and is read as %s"
              .formatted(column, example, best.get(0).word()));
      return field.type() == ValueParser.UNTYPED ? new UntypedAs(best.get(0)) : best.get(0);
    }
    if (field.type() == ValueParser.UNTYPED) {
      if (odd.stream().allMatch(SHORT_YEAR.asMatchPredicate())) {
        throw new BadDataException(
            "%s: column '%s' holds values such as %s, whose order and century are not known; say %s:date(d/M/yy) or the like, or %s:text"
                .formatted(schema.name(), column, example, column, column));
      }
      odd.stream()
          .limit(TRIED_VALUES)
          .filter(value -> !isPlainText(value))
          .filter(
              value ->
                  DATE_LIKE.matcher(value).matches()
                      || Arrays.stream(FormattedNumber.values())
                          .anyMatch(number -> fits(number, value)))
          .findFirst()
          .ifPresent(
              value ->
                  notes.accept(
                      "column '%s' has no one spelling of numbers or dates, so values such as %s are ordered as text"
                          .formatted(column, Slice.of(value).quoted())));
    }
    return field.type();
  }

  /** Text that no other spelling could order better: it has no digit, or it is an ISO date. */
  private static boolean isPlainText(String value) {
    return value.chars().noneMatch(Character::isDigit) || ISO_DATE.matcher(value).matches();
  }

  private static List<KeyParser> candidates(@Nullable KeyParser type, List<String> odd) {
    List<KeyParser> candidates = new ArrayList<>();
    if (!(type instanceof DateParser)) {
      candidates.addAll(List.of(FormattedNumber.values()));
    }
    if (type != ValueParser.NUMBER
        && odd.stream().limit(TRIED_VALUES).anyMatch(DATE_LIKE.asMatchPredicate())) {
      boolean timed = odd.stream().anyMatch(value -> value.contains(":"));
      for (String time : timed ? TIMES : List.of("")) {
        DATES.forEach(date -> candidates.add(DateParser.of(date + time)));
      }
    }
    return candidates;
  }

  /**
   * The candidates that most values fit, without any that reads them just as an earlier one does.
   */
  private static List<KeyParser> best(
      List<KeyParser> candidates, List<String> values, List<String> odd) {
    List<KeyParser> best = new ArrayList<>();
    Set<String> readings = new HashSet<>();
    long most = (long) Math.ceil(MOST * values.size());
    for (KeyParser candidate : candidates) {
      if (odd.stream()
          .filter(value -> !isPlainText(value))
          .limit(8)
          .noneMatch(value -> fits(candidate, value))) {
        continue;
      }
      ByteSink reading = new ByteSink();
      long count =
          values.stream()
              .filter(value -> candidate.parse(Slice.of(value), reading) || isFiller(value))
              .count();
      if (count > most) {
        most = count;
        best.clear();
        readings.clear();
      }
      if (count == most && readings.add(HexFormat.of().formatHex(reading.toArray()))) {
        best.add(candidate);
      }
    }
    // A dollar or pound sign in front comes with a decimal point.
    if (best.equals(List.of(FormattedNumber.values()))
        && odd.stream().anyMatch(value -> value.matches("-?[$\u00a3].*"))) {
      return List.of(FormattedNumber.POINT);
    }
    return best;
  }

  /** What people write where they have no value. It counts against no spelling. */
  private static boolean isFiller(String value) {
    return value.strip().matches("(?i)n/?a|null|\\\\N|none|[-?]*");
  }

  private static boolean fits(KeyParser type, String value) {
    return type.parse(Slice.of(value), new ByteSink());
  }
}
