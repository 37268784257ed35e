package dev.joist.plan.execution;

import dev.joist.engine.PlanAgainException;
import dev.joist.source.infer.Guesses;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** Plans again for as long as the data teaches something new. */
final class Attempts {
  /** One attempt, which heeds the lessons so far. */
  @FunctionalInterface
  interface Attempt {
    void run() throws IOException;
  }

  /** An attempt that prints, and makes its guesses in those that it is given. */
  @FunctionalInterface
  interface Printed {
    void run(Guesses guesses) throws IOException;
  }

  private Attempts() {}

  /** Tries until the guesses hold, and returns their notes. */
  static List<String> untilPrinted(Printed attempt) throws IOException {
    Set<PlanAgainException.Lesson> lessons = new LinkedHashSet<>();
    List<String> notes = new ArrayList<>();
    untilRight(
        lessons,
        () -> {
          Guesses guesses = new Guesses(lessons);
          attempt.run(guesses);
          notes.addAll(guesses.notes());
        },
        lesson -> true);
    return notes;
  }

  /** Adds to the lessons until an attempt succeeds. One that is of no use ends with its error. */
  static void untilRight(
      Set<PlanAgainException.Lesson> lessons,
      Attempt attempt,
      Predicate<PlanAgainException.Lesson> isOfUse)
      throws IOException {
    while (true) {
      try {
        attempt.run();
        return;
      } catch (PlanAgainException e) {
        if (!isOfUse.test(e.lesson()) || !lessons.add(e.lesson())) {
          throw e;
        }
      }
    }
  }
}
