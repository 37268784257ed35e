package dev.joist.plan.logical;

import java.util.Optional;

/** An operation that puts all rows in an order, and can keep just the first ones. */
public interface TotalOrder extends Operation {
  /** This operation as a top-N, if it can be one. */
  Optional<Operation> limitedTo(long rows);

  /** An operation that keeps the first rows of its input. */
  interface Limit extends Operation {
    long limit();
  }
}
