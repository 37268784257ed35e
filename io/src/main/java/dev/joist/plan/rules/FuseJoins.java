package dev.joist.plan.rules;

import dev.joist.plan.logical.EquiJoin;
import dev.joist.plan.logical.Node;
import java.util.List;
import java.util.stream.Stream;

/** Makes one join of several inputs out of a join and the one that gives its first input. */
final class FuseJoins implements Rule {
  @Override
  public Node rewrite(Node node) {
    if (!(node.operation() instanceof EquiJoin join)) {
      return node;
    }
    Node first = node.input();
    List<Node> inputs =
        Stream.concat(first.inputs().stream(), node.inputs().stream().skip(1)).toList();
    return join.fusedWith(first.operation())
        .map(fused -> node.with(fused).withInputs(inputs))
        .orElse(node);
  }
}
