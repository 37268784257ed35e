package dev.joist.source.infer;

import static java.util.Objects.requireNonNull;

import dev.joist.UsageException;
import dev.joist.core.block.Tally;
import dev.joist.core.bytes.Slice;
import dev.joist.core.expression.Expression;
import dev.joist.core.key.KeyParser;
import dev.joist.core.key.ValueParser;
import dev.joist.schema.KeyTypes;
import dev.joist.schema.RowKey;
import dev.joist.source.read.FileTable;
import dev.joist.source.read.TableFile;
import dev.joist.source.sample.ValuePreview;
import dev.joist.source.step.KeepRows;
import dev.joist.source.step.RowStep;
import dev.joist.source.step.StepSequence;
import dev.joist.storage.Storage;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Gives the columns of a table the types that read their numbers, dates and times. A sample guesses
 * the type, steps take a {@link Census} of all rows while the job runs, and the commit checks the
 * guess against it. Where the values leave a doubt, the user is asked.
 */
final class Spellings {
  private final Storage storage;
  private final FileTable table;
  private final Guesses guesses;

  Spellings(Storage storage, FileTable table, Guesses guesses) {
    this.storage = storage;
    this.table = table;
    this.guesses = guesses;
  }

  /**
   * The step of all conditions on one input. Whatever their order, all rows tell how a column is
   * spelled, and one that a plain condition leaves out causes no error in another.
   */
  RowStep filter(List<Condition> conditions) throws IOException {
    List<RowStep> first = new ArrayList<>();
    List<RowStep> steps = new ArrayList<>();
    for (Condition condition :
        conditions.stream().sorted(Comparator.comparing(this::mayRefuse)).toList()) {
      condition.refuseColumnAsValue(table.schema());
      RowKey.Field field = fieldOf(condition);
      if (!condition.needsSpelling() || !isOpen(field)) {
        steps.add(ConditionTree.step(table.schema(), field, condition));
        continue;
      }
      Guess guess = guess(field, condition);
      if (!steps.isEmpty()) {
        first.add(CensusStep.looking(SpellingGuess.unfiltered(guess.check().id()), field));
      }
      steps.add(guess.step());
      steps.add(filter(guess.check(), condition));
      if (condition.wantsGreater()) {
        refuseNullWords(guess.check());
      }
    }
    first.addAll(steps);
    return new StepSequence(first);
  }

  Optional<FileTable> missingEvidence(List<Condition> conditions, Tally found) {
    Optional<FileTable> watched = Optional.empty();
    for (Condition condition : conditions) {
      RowKey.Field field = fieldOf(condition);
      if (condition.needsSpelling() && isOpen(field) && isInDoubt(idOf(field, condition), found)) {
        String id = SpellingGuess.unfiltered(idOf(field, condition));
        watched = Optional.of(through(watched.orElse(table), CensusStep.looking(id, field)));
      }
    }
    return watched;
  }

  /** Whether a census has values that a look at further rows could give another meaning. */
  private static boolean isInDoubt(String id, Tally tally) {
    return new Census(id, tally)
            .rows(category -> category.isSpelled() || category == ValueCategory.THOUSANDTHS)
        > 0;
  }

  Optional<Expression> withoutGuess(Condition condition) {
    condition.refuseColumnAsValue(table.schema());
    RowKey.Field field = fieldOf(condition);
    return condition.needsSpelling() && isOpen(field)
        ? Optional.empty()
        : Optional.of(ConditionTree.of(table.schema(), field, condition));
  }

  /** A value that does not suit a guess may suit the truth, so its error waits for the check. */
  private RowStep filter(SpellingGuess guess, Condition condition) {
    try {
      return ConditionTree.step(table.schema(), guess.adopted(), condition);
    } catch (UsageException e) {
      if (!ValueShape.categoryOf(Slice.of(condition.values().get(0))).isSpelled()
          && guess.spelling() == null) {
        throw e;
      }
      String problem = e.text();
      guesses.check(
          tally -> {
            if (guess.wasRead(tally)) {
              throw new UsageException(problem);
            }
          });
      return KeepRows.of(table.schema(), Expression.parse("false"), KeepRows.WHERE);
    }
  }

  private RowKey.Field fieldOf(Condition condition) {
    return RowKey.of(table.schema(), List.of(condition.column())).fields().get(0);
  }

  /** From 0, for a condition that takes any value, to 2 for one that needs a census. */
  private int mayRefuse(Condition condition) {
    RowKey.Field field = fieldOf(condition);
    if (condition.needsSpelling() && isOpen(field)) {
      return 2;
    }
    boolean numbers =
        condition.values().stream()
            .anyMatch(value -> KeyTypes.valueAlone(field.type(), Slice.of(value)) != null);
    return field.type() == ValueParser.TEXT || (field.isUntyped() && !numbers) ? 0 : 1;
  }

  /** Whether a field's type leaves its spelling open. */
  static boolean isOpen(RowKey.Field field) {
    KeyParser type = field.type();
    return type != null && !field.column().isTyped() && Candidates.of(type) != 0;
  }

  /** A guess with its check, and the step that takes its census while the job runs. */
  record Guess(SpellingGuess check, CensusStep step) {}

  private String idOf(RowKey.Field field, @Nullable Condition condition) {
    return Census.idOf(
        table.schema().name(),
        field.column().name(),
        requireNonNull(field.type()).word(),
        condition == null ? "" : condition.operator() + " " + condition.values());
  }

  Guess guess(RowKey.Field field, @Nullable Condition condition) throws IOException {
    String id = idOf(field, condition);
    SpellingGuess open =
        new SpellingGuess(
            id,
            table.schema().name(),
            field,
            condition == null ? null : condition.values().get(0),
            null);
    Optional<SpellingGuess.Learnt> learnt =
        guesses.lessons(SpellingGuess.Learnt.class).stream()
            .filter(lesson -> lesson.id().equals(id))
            .reduce((earlier, later) -> later);
    Verdict verdict =
        learnt.isPresent()
            ? new Verdict(
                KeyTypes.parse(learnt.get().spelling()).orElse(null), learnt.get().example(), null)
            : sample(open);
    SpellingGuess guess = open.with(verdict.spelling());
    guesses.check(guess);
    guesses.noteAfter(guess::noteOnMixture);
    if (verdict.spelling() != null && verdict.problem() == null) {
      guesses.note(
          "column '%s' holds values such as %s, and is read as %s"
              .formatted(
                  field.column().name(),
                  Slice.of(verdict.example()).quoted(),
                  verdict.spelling().word()));
    }
    return new Guess(guess, new CensusStep(id, field, guess.adopted().type(), learnt.isPresent()));
  }

  private Verdict sample(SpellingGuess open) throws IOException {
    ValuePreview preview =
        new ValuePreview(storage, withCensus(table, CensusStep.looking(open.id(), open.field())));
    Tally tally = preview.spread();
    Verdict verdict = open.judge(tally);
    // A value further down may tell two readings apart, and spare a second run.
    return verdict.spelling() != null && verdict.problem() != null
        ? open.judge(tally.addAll(preview.deep()))
        : verdict;
  }

  void refuseNullWords(SpellingGuess guess) {
    if (guess.field().isUntyped()) {
      guesses.check(guess::refuseNullWords);
    }
  }

  /** The table with a census as its last step, and another of the rows before any are left out. */
  static FileTable withCensus(FileTable rows, CensusStep census) {
    CensusStep all = CensusStep.looking(SpellingGuess.unfiltered(census.id()), census.field());
    return through(beforeConditions(rows, all), census);
  }

  private static FileTable through(FileTable rows, RowStep step) {
    return rows.through(step, rows.schema());
  }

  /** The table with a step as early as its column exists, if any rows are left out after that. */
  private static FileTable beforeConditions(FileTable rows, CensusStep census) {
    if (rows.files().stream().flatMap(file -> file.steps().stream()).noneMatch(RowStep::filters)) {
      return rows;
    }
    List<TableFile> files = new ArrayList<>();
    for (TableFile file : rows.files()) {
      List<RowStep> steps = new ArrayList<>(file.steps());
      int place = steps.size();
      int column = census.field().index();
      while (place > 0
          && steps.get(place - 1).keepsTypes()
          && steps.get(place - 1).sourceOf(column) >= 0) {
        column = steps.get(--place).sourceOf(column);
      }
      steps.add(place, census.at(column));
      files.add(new TableFile(file.data(), file.access(), file.input(), steps, file.version()));
    }
    return new FileTable(rows.schema(), files, rows.notes(), rows.dataset());
  }
}
