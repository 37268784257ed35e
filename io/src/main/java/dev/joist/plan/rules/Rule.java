package dev.joist.plan.rules;

import static java.util.Objects.requireNonNull;

import dev.joist.plan.logical.Node;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/** A rewrite of one node, whose inputs have been rewritten already. */
interface Rule {
  /** A node with the same rows: the given one, where the rule does not apply. */
  Node rewrite(Node node);

  /** Rewrites each node of some plans once, from the scans up. */
  default List<Node> applyTo(List<Node> roots) {
    Map<Node, Node> rewritten = new HashMap<>();
    UnaryOperator<Node> current = node -> requireNonNull(rewritten.get(node));
    for (Node node : Node.allOf(roots)) {
      rewritten.put(node, rewrite(node.withInputs(node.inputs().stream().map(current).toList())));
    }
    return roots.stream().map(current).toList();
  }
}
