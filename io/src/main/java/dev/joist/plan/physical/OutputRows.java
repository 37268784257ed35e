package dev.joist.plan.physical;

import dev.joist.plan.logical.Node;
import dev.joist.schema.Projection;
import dev.joist.schema.Schema;
import dev.joist.source.step.RowStep;

/**
 * The rows that a job writes: those of a node that is no row operation, after a {@link
 * OutputSteps}.
 *
 * @param top the node that they were made from, which a printed plan shows
 */
public record OutputRows(Node top, Node input, OutputSteps tail) {
  public static OutputRows of(Node rows) {
    RowChain chain = RowChain.of(rows);
    return new OutputRows(rows, chain.base(), chain.asTail());
  }

  public Schema schema() {
    return tail.result();
  }

  public OutputRows with(OutputSteps other) {
    return new OutputRows(top, input, other);
  }

  /** The same tail, after another node that has the same rows. */
  OutputRows from(Node other) {
    return new OutputRows(top, other, tail);
  }

  public OutputRows through(RowStep step, Schema after) {
    return with(tail.then(step, after));
  }

  /** The columns that a projection picks among these rows'. */
  public OutputRows select(Projection projection) {
    return with(tail.then(projection));
  }
}
