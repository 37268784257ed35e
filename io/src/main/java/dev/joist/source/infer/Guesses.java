package dev.joist.source.infer;

import dev.joist.core.block.Tally;
import dev.joist.core.bytes.Slice;
import dev.joist.core.expression.Expression;
import dev.joist.engine.PlanAgainException;
import dev.joist.format.Format;
import dev.joist.schema.Schema;
import dev.joist.source.read.FileTable;
import dev.joist.source.step.RowStep;
import dev.joist.storage.Pinned;
import dev.joist.storage.Storage;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/**
 * The entry point to all type inference, for one attempt at a plan. Text has no types, so it hands
 * the plan those that samples suggest: for {@linkplain #keysOf keys}, for {@linkplain #filter
 * conditions} and for a {@linkplain #outputTypes typed output}. A sample may choose a plan but
 * never an answer, so with each type come steps that gather evidence from every row, and
 * {@linkplain #checks checks} of that evidence for the commit. {@link Attempts} plans again when
 * one fails.
 */
public final class Guesses {
  /** A test of a job's whole tally, on the worker that is about to commit. */
  @FunctionalInterface
  public interface Check extends Serializable {
    /**
     * Throws if a guess was wrong: {@link PlanAgainException} where a better one is known. Every
     * job of a plan is given every check, so one whose rows a job did not read must pass.
     */
    void verify(Tally tally);
  }

  /** Values like those that each column of some rows will have. They are read only if needed. */
  @FunctionalInterface
  public interface Examples {
    List<List<Slice>> read() throws IOException;
  }

  /** Steps that give rows other types, and the schema after them. */
  public record Typing(List<RowStep> steps, Schema schema) {}

  private final Storage storage;
  private final Pinned pinned;
  private final List<PlanAgainException.Lesson> lessons;
  private final List<Check> checks = new ArrayList<>();
  private final Set<String> notes = new LinkedHashSet<>();
  private final List<Function<Tally, Optional<String>>> laterNotes = new ArrayList<>();

  /** The guesses of a first attempt. */
  public Guesses(Storage storage) {
    this(storage, List.of(), new Pinned());
  }

  Guesses(Storage storage, List<PlanAgainException.Lesson> lessons, Pinned pinned) {
    this.storage = storage;
    this.pinned = pinned;
    this.lessons = lessons;
  }

  /** The keys of a table that a job will read. */
  public InputKeys keysOf(FileTable table) {
    return new InputKeys(this, spellings(table), table);
  }

  /** The step that keeps the rows of a table which pass all conditions. */
  public RowStep filter(FileTable table, List<Condition> conditions) throws IOException {
    return spellings(table).filter(conditions);
  }

  /** The expression for a condition whose meaning does not rest on how its column is spelled. */
  public Optional<Expression> withoutGuess(FileTable table, Condition condition) {
    return spellings(table).withoutGuess(condition);
  }

  /**
   * For a search, which filters few rows: the table with steps that gather the rest of the
   * evidence, unless the tally of the rows that were {@code found} is enough.
   */
  public Optional<FileTable> missingEvidence(
      FileTable table, List<Condition> conditions, Tally found) {
    return spellings(table).missingEvidence(conditions, found);
  }

  /**
   * Gives some columns the types that a typed format needs, unless they have them.
   *
   * @param peers for a column that may have no value, the one whose type it then gets
   * @param name tells this output's counts from those of others
   * @param canPlanAgain if not, any type that holds all values will do, and not only the narrowest
   */
  public Optional<Typing> outputTypes(
      Schema schema,
      List<Integer> columns,
      Map<Integer, Integer> peers,
      Format format,
      Examples examples,
      String name,
      boolean canPlanAgain)
      throws IOException {
    return new OutputTypes(this, name, peers, canPlanAgain).of(schema, columns, format, examples);
  }

  /**
   * What is guessed of a table with no files is forgotten: it may stand for a result that is still
   * to come, whose real rows would then prove it wrong.
   */
  private Spellings spellings(FileTable table) {
    return new Spellings(storage, table, table.files().isEmpty() ? new Guesses(storage) : this);
  }

  /** The state of the tables that these guesses, and those of earlier attempts, are about. */
  public Pinned pinned() {
    return pinned;
  }

  /** What earlier attempts have learnt. */
  public Set<PlanAgainException.Lesson> lessons() {
    return Set.copyOf(lessons);
  }

  /** The lessons of one kind, the latest last. */
  <L> List<L> lessons(Class<L> kind) {
    return lessons.stream().filter(kind::isInstance).map(kind::cast).toList();
  }

  void check(Check check) {
    checks.add(check);
  }

  public boolean hasChecks() {
    return !checks.isEmpty();
  }

  /** All checks so far, as one. */
  public Check checks() {
    List<Check> all = List.copyOf(checks);
    return tally -> all.forEach(check -> check.verify(tally));
  }

  /** Keeps something that the user should know, unless it has been said. */
  public void note(String note) {
    if (notes.stream().noneMatch(known -> known.startsWith(note))) {
      notes.add(note);
    }
  }

  /** Keeps a way to find a note in the counts of a finished job. */
  void noteAfter(Function<Tally, Optional<String>> note) {
    laterNotes.add(note);
  }

  /** Keeps what the counts of a finished job have to say. */
  public void noteCounts(Map<String, Long> counts) {
    Tally tally = new Tally();
    counts.forEach(tally::add);
    laterNotes.forEach(note -> note.apply(tally).ifPresent(this::note));
  }

  public List<String> notes() {
    return List.copyOf(notes);
  }
}
