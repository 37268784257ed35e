package dev.joist.source.read;

import dev.joist.core.bytes.Slice;
import dev.joist.format.Needs;
import dev.joist.source.step.RowStep;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Carries the bounds that a job finds as it runs back through a file's steps, to the file. */
final class RunTimeBounds {
  private RunTimeBounds() {}

  /**
   * The bounds on the file's own columns; empty if its folder rules out all its rows.
   *
   * @param last those on the columns after the steps
   */
  static Optional<List<Needs.Bound>> onFile(List<RowStep> steps, List<Needs.Bound> last) {
    List<Needs.Bound> bounds = last;
    for (int i = steps.size() - 1; i >= 0; i--) {
      RowStep step = steps.get(i);
      List<Needs.Bound> before = new ArrayList<>(step.runTimeBounds());
      for (Needs.Bound bound : bounds) {
        int source = step.sourceOf(bound.column());
        if (step.rulesOut(bound)) {
          return Optional.empty();
        }
        if (source >= 0 && step.keepsTypes()) {
          before.add(new Moved(bound, source));
        }
      }
      bounds = before;
    }
    return Optional.of(bounds);
  }

  private record Moved(Needs.Bound bound, int column) implements Needs.Bound {
    @Override
    public boolean mayHold(Slice least, Slice most) {
      return bound.mayHold(least, most);
    }

    @Override
    public @Nullable List<Slice> values() {
      return bound.values();
    }
  }
}
