package dev.joist.plan.rules;

import dev.joist.plan.logical.Conjunct;
import dev.joist.plan.logical.Filter;
import dev.joist.plan.logical.Node;
import dev.joist.plan.logical.Operation;
import dev.joist.plan.logical.Scan;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Moves each condition as far towards the scans as it can go, and into them.
 *
 * <p>Further down, a condition may meet rows that would never have reached it. So one that can fail
 * stays where it is, and a lenient copy goes down, which keeps the rows on which it fails.
 */
final class PushFiltersDown implements Rule {
  @Override
  public Node rewrite(Node node) {
    return node.operation() instanceof Filter filter
        ? filtered(node.input(), filter.conditions())
        : node;
  }

  /** The rows of a node that pass some conditions. */
  static Node filtered(Node node, List<Conjunct> conditions) {
    if (conditions.isEmpty()) {
      return node;
    }
    if (node.operation() instanceof Scan scan) {
      return node.with(scan.where(conditions));
    }
    if (node.operation() instanceof Filter filter) {
      return filtered(
          node.input(), Stream.concat(filter.conditions().stream(), conditions.stream()).toList());
    }
    List<List<Conjunct>> pushed =
        node.inputs().stream().<List<Conjunct>>map(input -> new ArrayList<>()).toList();
    List<Conjunct> staying = new ArrayList<>();
    for (Conjunct condition : conditions) {
      boolean seesSameRows = node.operation().keepsEveryRow() && staying.isEmpty();
      Conjunct sent =
          seesSameRows || !condition.canFail(node.schema()) ? condition : condition.lenient();
      if (!push(node, sent, pushed) || !sent.equals(condition)) {
        staying.add(condition);
      }
    }
    List<Node> inputs =
        IntStream.range(0, pushed.size())
            .mapToObj(input -> filtered(node.inputs().get(input), pushed.get(input)))
            .toList();
    return Filter.over(node.withInputs(inputs), staying);
  }

  /** Adds a condition to those of each input that takes it, and says whether that does its work. */
  private static boolean push(Node node, Conjunct condition, List<List<Conjunct>> pushed) {
    List<Optional<Conjunct>> moved =
        IntStream.range(0, pushed.size()).mapToObj(input -> condition.below(node, input)).toList();
    boolean done = false;
    for (int input = 0; input < pushed.size(); input++) {
      if (moved.get(input).isEmpty()) {
        continue;
      }
      Operation.Pushdown pushdown = node.operation().pushdown(input, condition.columns());
      boolean takes =
          switch (pushdown) {
            case NEVER -> false;
            case MOVE -> true;
            case MOVE_TO_ALL -> moved.stream().allMatch(Optional::isPresent);
            case COPY_IF_REJECTS_NULLS -> condition.rejectsNulls(node.schema());
          };
      if (takes) {
        pushed.get(input).add(moved.get(input).orElseThrow());
        done |= pushdown != Operation.Pushdown.COPY_IF_REJECTS_NULLS;
      }
    }
    return done;
  }
}
