package dev.joist.core.expression;

import static java.util.Objects.requireNonNull;

import dev.joist.BadDataException;
import dev.joist.core.batch.Batch;
import dev.joist.core.batch.Selection;
import dev.joist.core.batch.Vector;
import dev.joist.core.row.Row;
import java.util.List;
import java.util.function.Predicate;

/**
 * Narrows batches to the rows for which a condition is true, on one thread. It takes the parts that
 * AND joins one by one, so a later part's columns are decoded only for the rows that get there.
 */
public final class BatchFilter {
  private final Term[] parts;
  private final Operand[] operands;

  BatchFilter(List<Term> conjuncts) {
    parts = conjuncts.toArray(Term[]::new);
    operands = conjuncts.stream().map(Operand::new).toArray(Operand[]::new);
  }

  /**
   * Narrows a batch.
   *
   * @param ifBad says whether a row for which a part cannot be computed passes that part, or throws
   *     to make it fail
   */
  public void apply(Batch batch, Predicate<BadDataException> ifBad) {
    for (int i = 0; i < parts.length && batch.selection().count() > 0; i++) {
      if (batch.size() == 1 || !narrowsQuickly(operands[i], batch)) {
        Term part = parts[i];
        batch.retain(row -> holds(part, batch.row(row), ifBad));
      }
    }
  }

  private static boolean holds(Term part, Row row, Predicate<BadDataException> ifBad) {
    try {
      return part.evaluate(row) == Value.TRUE;
    } catch (BadDataException e) {
      return ifBad.test(e);
    }
  }

  private static boolean narrowsQuickly(Operand part, Batch batch) {
    Selection rows = batch.selection();
    try {
      Vector truths = part.quickly(batch.columns(), rows);
      if (truths != null) {
        rows.keep(requireNonNull(truths.longs(rows)), true);
      }
      return truths != null;
    } catch (BadDataException e) {
      return false;
    }
  }
}
