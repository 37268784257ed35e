package dev.joist.plan.rules;

import dev.joist.plan.logical.Node;
import java.util.List;

/** Applies each rule once, in an order in which none gives an earlier one more to do. */
public final class Optimizer {
  private static final List<Rule> RULES =
      List.of(
          new DropTrueConditions(),
          new FuseJoins(),
          new PushFiltersDown(),
          new CarryConditionsAcrossKeys(),
          new MergeLimitWithSort());

  private Optimizer() {}

  /** The plans of some outputs, rewritten together so that what they share stays shared. */
  public static List<Node> rewrite(List<Node> roots) {
    List<Node> plans = roots;
    for (Rule rule : RULES) {
      plans = rule.applyTo(plans);
    }
    return plans;
  }
}
