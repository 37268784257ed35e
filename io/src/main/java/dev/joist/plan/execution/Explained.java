package dev.joist.plan.execution;

import dev.joist.plan.logical.Node;
import java.util.List;
import java.util.stream.Stream;

/**
 * A plan in print, a line for each node.
 *
 * @param logical as it was bound
 * @param rewritten after the rules
 * @param jobs cut into jobs, with estimates and the reason for each strategy
 */
public record Explained(List<String> logical, List<String> rewritten, List<String> jobs) {
  static final Explained NOTHING = new Explained(List.of(), List.of(), List.of());

  static Explained of(PhysicalPlan plan, List<String> jobs) {
    return new Explained(
        Node.print(plan.logical().bound()), Node.print(plan.logical().rewritten()), jobs);
  }

  Explained then(Explained later) {
    return new Explained(
        joined(logical, later.logical),
        joined(rewritten, later.rewritten),
        joined(jobs, later.jobs));
  }

  private static List<String> joined(List<String> one, List<String> other) {
    return Stream.concat(one.stream(), other.stream()).toList();
  }

  /** All three, each under a heading. */
  public List<String> all() {
    return Stream.of(
            List.of("Logical plan"),
            indented(logical),
            List.of("After the rules"),
            indented(rewritten),
            List.of("Jobs"),
            indented(jobs))
        .flatMap(List::stream)
        .toList();
  }

  private static List<String> indented(List<String> lines) {
    return lines.stream().map(line -> "  " + line).toList();
  }
}
