package dev.joist.source.infer;

import static dev.joist.Wording.mark;
import static java.util.Objects.requireNonNull;

import dev.joist.BadDataException;
import dev.joist.core.block.Tally;
import dev.joist.core.bytes.Slice;
import dev.joist.core.key.KeyParser;
import dev.joist.engine.PlanAgainException;
import dev.joist.schema.KeyColumn;
import dev.joist.schema.RowKey;
import dev.joist.schema.UntypedAs;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The spelling that a job reads a column in, and its check against all rows.
 *
 * @param field the column, with the type that the user gave it
 * @param bound the value that a condition compares the column with; null for a key
 * @param spelling null for the field's own type
 */
record SpellingGuess(
    String id,
    String table,
    RowKey.Field field,
    @Nullable String bound,
    @Nullable KeyParser spelling)
    implements Guesses.Check {
  /** What the census of all rows has found. The spelling is a type's word, or empty for none. */
  record Learnt(String id, String spelling, String example) implements PlanAgainException.Lesson {}

  /** The id of the census of the rows before any condition has left some out. */
  static String unfiltered(String id) {
    return id + "-all";
  }

  SpellingGuess with(@Nullable KeyParser other) {
    return new SpellingGuess(id, table, field, bound, other);
  }

  /** The field with the type that the job reads it with. */
  RowKey.Field adopted() {
    return spelling == null
        ? field
        : field.withType(
            field.isUntyped() || field.mayBeTimes() ? new UntypedAs(spelling) : spelling);
  }

  Verdict judge(Tally tally) {
    Census kept = census(id, tally);
    Census all = census(unfiltered(id), tally);
    return Verdict.of(field, all.rows(category -> true) == 0 ? kept : all, kept);
  }

  /** As text, a bound is in its right place only among values of its own style. */
  private Census census(String name, Tally tally) {
    Census census = new Census(name, new Tally().addAll(tally));
    ValueCategory category =
        bound == null ? ValueCategory.WORD : ValueShape.categoryOf(Slice.of(bound));
    if (bound != null
        && category.standIn != null
        && census.rows(seen -> seen.kind == category.kind) > 0) {
      Tally.Example value = new Tally.Example(Long.MAX_VALUE, bound);
      String style = ValueShape.styleOf(category, bound);
      census.addStyle(category.kind, style == null ? "bound" : style, value);
      if (category == ValueCategory.INFINITY) {
        census.addExample(category, value);
      }
    }
    return census;
  }

  /** Whether the tally is of a job that has read the column. */
  boolean wasRead(Tally tally) {
    return Stream.of(id, unfiltered(id))
        .anyMatch(name -> new Census(name, tally).rows(category -> true) > 0);
  }

  @Override
  public void verify(Tally tally) {
    if (!wasRead(tally)) {
      return;
    }
    Verdict verdict = judge(tally);
    if (verdict.problem() != null) {
      throw new BadDataException(holds(verdict.problem()));
    }
    KeyParser right = verdict.spelling();
    if (right == null) {
      refuseMixture(new Census(id, tally));
    }
    if (wordOf(right).equals(wordOf(spelling)) && tally.count(CensusStep.withheld(id)) == 0) {
      return;
    }
    String type =
        right != null
            ? right.word()
            : field.isUntyped() ? "text" : requireNonNull(field.type()).word();
    String found =
        right != null
            ? "values such as " + Slice.of(verdict.example()).quoted()
            : "values in no one spelling";
    throw new PlanAgainException(
        holds(
            "%s, which its first rows did not show; %s %s:%s"
                .formatted(
                    found,
                    right != null || field.isUntyped() || field.mayBeTimes()
                        ? "say"
                        : "write them alike, to fit",
                    KeyColumn.of(field.column().name()),
                    type)),
        new Learnt(id, wordOf(right), verdict.example()));
  }

  /** A bound of 100 would rank below $5, if too few values are spelled so to be read by value. */
  private void refuseMixture(Census census) {
    if (bound == null || !field.isUntyped() || Verdict.onlyKind(census).isPresent()) {
      return;
    }
    ValueCategory.Kind kind = ValueShape.categoryOf(Slice.of(bound)).kind;
    Optional<Tally.Example> spelled =
        census.first(category -> category.kind == kind && category.isSpelled());
    if (spelled.isPresent()) {
      throw new BadDataException(
          holds(
              mark("%s among other kinds of value, so it would be compared with %s as text; leave the others out with --null or another --where, or say %s:text")
                  .formatted(
                      Slice.of(spelled.get().text()).quoted(),
                      Slice.of(bound).quoted(),
                      KeyColumn.of(field.column().name()))));
    }
  }

  /** Refuses numbers, dates or times among which a word for null would count as the greatest. */
  void refuseNullWords(Tally tally) {
    Census census = new Census(id, tally);
    Optional<Tally.Example> word = census.first(ValueCategory.NULL_WORD::equals);
    Optional<ValueCategory.Kind> kind = Verdict.onlyKind(census);
    if (word.isPresent() && kind.isPresent()) {
      throw new BadDataException(
          holds(
              "%ss and %s, which would rank above them all; if it means no value, say %s, or else %s:text"
                  .formatted(
                      kind.get().name().toLowerCase(Locale.ROOT),
                      Slice.of(word.get().text()).quoted(),
                      NullWords.option(word.get().text()),
                      KeyColumn.of(field.column().name()))));
    }
  }

  /** What to say of a mixture that has kept the untyped order. */
  Optional<String> noteOnMixture(Tally counts) {
    Census census = new Census(id, counts);
    boolean mixed =
        field.isUntyped()
            && spelling == null
            && census.rows(ValueCategory::isSpelled) > 0
            && Verdict.onlyKind(census).isEmpty();
    return mixed
        ? Optional.of(
            mark("column '%s' mixes other values with some that look like numbers or dates, which are compared as text; to order them by value, leave the others out with --null or --where")
                .formatted(field.column().name()))
        : Optional.empty();
  }

  private String holds(String what) {
    return "%s: column '%s' holds %s".formatted(table, field.column().name(), what);
  }

  private static String wordOf(@Nullable KeyParser type) {
    return type == null ? "" : type.word();
  }
}
