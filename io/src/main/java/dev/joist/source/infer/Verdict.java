package dev.joist.source.infer;

import static java.util.Objects.requireNonNull;

import dev.joist.core.block.Tally;
import dev.joist.core.bytes.Slice;
import dev.joist.core.key.DateParser;
import dev.joist.core.key.KeyParser;
import dev.joist.core.key.ValueParser;
import dev.joist.schema.FormattedNumber;
import dev.joist.schema.KeyColumn;
import dev.joist.schema.KeyTypes;
import dev.joist.schema.RowKey;
import java.util.Arrays;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * How a column is to be read, by its {@link Census}.
 *
 * @param spelling null for the key's own type. Beside a problem it is only the best guess
 * @param example a value that calls for the spelling
 * @param problem why the user must decide, and how; null if all is clear
 */
record Verdict(@Nullable KeyParser spelling, String example, @Nullable String problem) {
  static final Verdict AS_IT_IS = new Verdict(null, "", null);

  /** The share of a column's values that a spelling must read, if there are words among them. */
  private static final double MOST = 0.8;

  private static final List<ValueCategory.Kind> ORDERED =
      List.of(ValueCategory.Kind.NUMBER, ValueCategory.Kind.DATE, ValueCategory.Kind.TIME);

  /**
   * A spelling that all rows have holds for those that conditions leave, which alone might be read
   * in another way. But rows that were left out cause no problem.
   */
  static Verdict of(RowKey.Field field, Census all, Census kept) {
    if (field.mayBeTimes()) {
      return ofStrings(kept);
    }
    Verdict whole = new Judge(field, all, all).verdict();
    return whole.spelling != null && whole.problem == null
        ? whole
        : new Judge(field, kept, all).verdict();
  }

  /** Strings go by time if all are ISO times, and their order as text may be another. */
  private static Verdict ofStrings(Census census) {
    Set<ValueCategory> iso =
        EnumSet.of(ValueCategory.ISO_DATE, ValueCategory.ISO_SECONDS, ValueCategory.ISO_MOMENT);
    return census.rows(category -> !iso.contains(category)) == 0
            && census.mayMisplace(ValueCategory.Kind.DATE)
        ? new Verdict(DateParser.iso(), census.styles(ValueCategory.Kind.DATE).get(0).text(), null)
        : AS_IT_IS;
  }

  /** The kind of all values that are no words for null, if they have one. */
  static Optional<ValueCategory.Kind> onlyKind(Census census) {
    return kindOf(census, 1);
  }

  private static Optional<ValueCategory.Kind> kindOf(Census census, double share) {
    long values = census.rows(category -> category != ValueCategory.NULL_WORD);
    return ORDERED.stream()
        .filter(
            kind -> values > 0 && census.rows(category -> category.kind == kind) >= share * values)
        .findFirst();
  }

  private record Judge(RowKey.Field field, Census census, Census all) {
    Verdict verdict() {
      KeyParser type = requireNonNull(field.type());
      ValueCategory.Kind kind =
          field.isUntyped()
              ? kindOf(census, MOST).orElse(null)
              : type == ValueParser.NUMBER ? ValueCategory.Kind.NUMBER : ValueCategory.Kind.DATE;
      if (kind == null) {
        return AS_IT_IS;
      }
      long candidates = Candidates.of(type) & Candidates.of(kind);
      long read =
          census.rows(category -> category.kind == kind && category.isSpelled())
              - census.unread(kind);
      if (!field.isUntyped()) {
        // The job refuses each value that the type then does not read.
        long left = read == 0 ? 0 : census.left(candidates);
        return left == 0 ? AS_IT_IS : census.units().size() > 1 ? twoUnits() : choose(kind, left);
      }
      if (!census.mayMisplace(kind) && read == 0) {
        return AS_IT_IS;
      }
      long left = census.left(candidates);
      Verdict refusal = refusal(kind, candidates, left);
      if (refusal == null) {
        return choose(kind, left);
      }
      if (onlyKind(census).isPresent()) {
        return census.mayMisplace(kind) || census.units().size() > 1 ? refusal : AS_IT_IS;
      }
      long fitting = census.rows(category -> category.kind == kind) - census.unread(kind);
      boolean mostFit =
          fitting >= MOST * census.rows(category -> category != ValueCategory.NULL_WORD);
      return read > 0 && mostFit && left != 0 && census.units().size() <= 1
          ? choose(kind, left)
          : AS_IT_IS;
    }

    /** Why no one spelling reads all values of a kind; null if one does. */
    private @Nullable Verdict refusal(ValueCategory.Kind kind, long candidates, long left) {
      Optional<Tally.Example> unread = census.firstUnread(kind);
      if (unread.isPresent()) {
        String text = unread.get().text();
        return refused(
            "values such as %s, which would be ordered as text; say %s to have that, %s or leave such values out with %s"
                .formatted(
                    quoted(text),
                    typed(ValueParser.TEXT),
                    kind == ValueCategory.Kind.DATE
                        ? "give their pattern in date(PATTERN),"
                        : "compute a plain number to order by,",
                    NullWords.option(text)));
      }
      if (kind == ValueCategory.Kind.NUMBER && census.units().size() > 1) {
        return twoUnits();
      }
      if (left != 0) {
        return null;
      }
      List<Tally.Example> against =
          Arrays.stream(Candidates.members(candidates))
              .mapToObj(census::against)
              .flatMap(Optional::stream)
              .distinct()
              .sorted(Comparator.comparingLong(Tally.Example::position))
              .toList();
      List<Tally.Example> shown = against.size() > 1 ? against : census.styles(kind);
      return refused(
          "values in several spellings, such as %s and %s; write them alike, or say %s"
              .formatted(
                  quoted(shown.get(0).text()),
                  quoted(shown.get(shown.size() - 1).text()),
                  typed(ValueParser.TEXT)));
    }

    private Verdict twoUnits() {
      return refused(
          "amounts in two units, such as %s and %s; convert them, say %s to ignore the units, or %s"
              .formatted(
                  quoted(census.units().get(0).text()),
                  quoted(census.units().get(1).text()),
                  typed(FormattedNumber.POINT),
                  typed(ValueParser.TEXT)));
    }

    private Verdict choose(ValueCategory.Kind kind, long left) {
      long backed = all.left(left);
      int[] rivals = Candidates.members(backed == 0 ? left : backed);
      int first = rivals[0];
      String example =
          census
              .first(category -> category.kind == kind && category.isSpelled())
              .orElseGet(() -> census.styles(kind).get(0))
              .text();
      // A dollar or pound sign in front of 1,234 goes with a decimal point.
      boolean settled =
          first == Candidates.POINT
              && census.units().stream().anyMatch(unit -> unit.text().matches("[-( ]*[$\u00a3].*"));
      List<KeyParser> readings =
          Arrays.stream(rivals)
              .filter(rival -> rival == first || (!settled && census.disagree(first, rival)))
              .mapToObj(this::parser)
              .toList();
      if (readings.size() == 1 && !Candidates.lacksCentury(first)) {
        return new Verdict(readings.get(0), example, null);
      }
      return new Verdict(
          readings.get(0),
          example,
          "values such as %s, %s; say %s, or %s"
              .formatted(
                  quoted(example),
                  readings.size() > 1
                      ? "which can be read in two ways"
                      : "whose century is not known",
                  readings.stream()
                      .map(KeyTypes::withCentury)
                      .map(this::typed)
                      .collect(Collectors.joining(" or ")),
                  typed(ValueParser.TEXT)));
    }

    private KeyParser parser(int candidate) {
      boolean timed =
          census.rows(
                  category ->
                      category == ValueCategory.SPELLED_MOMENT
                          || category == ValueCategory.ISO_SECONDS)
              > 0;
      return timed ? Candidates.withTime(candidate) : Candidates.withoutTime(candidate);
    }

    private String typed(KeyParser type) {
      return new KeyColumn(field.column().name(), type, false).toString();
    }

    private static Verdict refused(String problem) {
      return new Verdict(null, "", problem);
    }

    private static String quoted(String value) {
      return Slice.of(value).quoted();
    }
  }
}
