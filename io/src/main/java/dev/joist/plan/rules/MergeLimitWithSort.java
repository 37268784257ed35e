package dev.joist.plan.rules;

import dev.joist.plan.logical.Node;
import dev.joist.plan.logical.RowOperation;
import dev.joist.plan.logical.TotalOrder;
import java.util.List;
import java.util.Optional;

/**
 * Makes a top-N of a sort and a later limit, which drops most rows before the shuffle. Between them
 * may lie steps that keep every row and cannot fail.
 */
final class MergeLimitWithSort implements Rule {
  @Override
  public Node rewrite(Node node) {
    return node.operation() instanceof TotalOrder.Limit limit
        ? limited(node.input(), limit.limit()).orElse(node)
        : node;
  }

  private static Optional<Node> limited(Node node, long rows) {
    if (node.operation() instanceof TotalOrder sort) {
      return sort.limitedTo(rows).map(node::with);
    }
    if (node.operation() instanceof RowOperation between
        && between.keepsEveryRow()
        && !between.step().canFail()) {
      return limited(node.input(), rows).map(input -> node.withInputs(List.of(input)));
    }
    return Optional.empty();
  }
}
