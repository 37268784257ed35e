package dev.joist.plan.rules;

import dev.joist.plan.logical.Conjunct;
import dev.joist.plan.logical.Filter;
import dev.joist.plan.logical.Node;
import java.util.List;

/** Folds the conditions that name no column, and drops those that are true. */
final class DropTrueConditions implements Rule {
  @Override
  public Node rewrite(Node node) {
    if (!(node.operation() instanceof Filter filter)) {
      return node;
    }
    List<Conjunct> kept =
        filter.conditions().stream()
            .filter(each -> !(each.columns().isEmpty() && each.holdsForNulls(node.schema())))
            .toList();
    return kept.isEmpty() ? node.input() : node.with(new Filter(kept, node.schema()));
  }
}
