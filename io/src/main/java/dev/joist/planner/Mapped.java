package dev.joist.planner;

import dev.joist.plan.logical.Node;
import dev.joist.scan.RowStep;
import dev.joist.schema.Projection;
import dev.joist.schema.Schema;

/**
 * The rows that a job writes: those of a node that is no row operation, after a {@link Tail}.
 *
 * @param top the node that they were made from, which a printed plan shows
 */
public record Mapped(Node top, Node input, Tail tail) {
  public static Mapped of(Node rows) {
    RowChain chain = RowChain.of(rows);
    return new Mapped(rows, chain.base(), chain.asTail());
  }

  public Schema schema() {
    return tail.result();
  }

  public Mapped with(Tail other) {
    return new Mapped(top, input, other);
  }

  /** The same tail, after another node that has the same rows. */
  Mapped from(Node other) {
    return new Mapped(top, other, tail);
  }

  public Mapped through(RowStep step, Schema after) {
    return with(tail.then(step, after));
  }

  /** The columns that a projection picks among these rows'. */
  public Mapped select(Projection projection) {
    return with(tail.then(projection));
  }
}
