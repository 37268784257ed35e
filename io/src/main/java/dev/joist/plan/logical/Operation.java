package dev.joist.plan.logical;

import dev.joist.schema.RowKey;
import dev.joist.schema.Schema;
import java.util.BitSet;
import java.util.List;

/**
 * What a node does with the rows of its inputs. It is immutable, and is made from their schemas, so
 * it stays valid when a rule gives its node other inputs with the same columns.
 */
public interface Operation {
  /** What may be done with a condition that follows an operation, on columns of one input. */
  enum Pushdown {
    /** It must stay where it is. */
    NEVER,
    /** It may be applied to the input instead. */
    MOVE,
    /** It may be applied to all inputs instead, but not to some of them. */
    MOVE_TO_ALL,
    /**
     * The input's columns are null in rows that found no partner in it. A condition that such rows
     * fail may be applied to the input as well.
     */
    COPY_IF_REJECTS_NULLS
  }

  /** The columns that come out. */
  Schema schema();

  /** One line for a printed plan, as in {@code Sort by id}. */
  String describe();

  /** The place in an input of a column whose values come from there unchanged; otherwise -1. */
  default int sourceOf(int input, int column) {
    return -1;
  }

  /** The answer for a condition on these columns, all of which have a source in the input. */
  default Pushdown pushdown(int input, BitSet columns) {
    return Pushdown.NEVER;
  }

  /** Whether each row of the input gives exactly one row. */
  default boolean keepsEveryRow() {
    return false;
  }

  /** See {@link Node#key}. */
  default RowKey key(List<Node> inputs) {
    return RowKey.NONE;
  }

  /** An estimate of its rows, from those of its inputs. */
  default double rows(List<Double> inputs) {
    return inputs.stream().mapToDouble(Double::doubleValue).max().orElse(0);
  }

  /** This operation, such that the errors that it raises for a row name a step. */
  default Operation inStep(String name) {
    return this;
  }
}
