package dev.joist.source.infer;

import dev.joist.core.block.Tally;
import dev.joist.engine.PlanAgainException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/**
 * What one attempt at a plan has worked out from samples. A guess may choose the plan, so each
 * comes with a check against every row.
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

  private final Set<PlanAgainException.Lesson> lessons;
  private final List<Check> checks = new ArrayList<>();
  private final Set<String> notes = new LinkedHashSet<>();
  private final List<Function<Tally, Optional<String>>> laterNotes = new ArrayList<>();

  /** The lessons are what earlier attempts have learnt. */
  public Guesses(Set<PlanAgainException.Lesson> lessons) {
    this.lessons = lessons;
  }

  public boolean knows(PlanAgainException.Lesson lesson) {
    return lessons.contains(lesson);
  }

  /** The lessons of one kind, the latest last. */
  public <L> List<L> lessons(Class<L> kind) {
    return lessons.stream().filter(kind::isInstance).map(kind::cast).toList();
  }

  public void check(Check check) {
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
  public void noteAfter(Function<Tally, Optional<String>> note) {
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
