package dev.joist.planner.rows;

import dev.joist.core.expression.Expression;
import dev.joist.planner.Plan;
import dev.joist.planner.Planning;
import dev.joist.planner.Relation;
import dev.joist.scan.FolderCondition;
import dev.joist.scan.KeepRows;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The rows for which an expression is true. What cannot fail for any row is tried as early as it
 * can be.
 *
 * @param option what a summary calls it
 */
public record Keep(Plan input, Expression condition, String option) implements Plan {
  @Override
  public Relation bind(Planning planning, List<String> references) throws IOException {
    Relation rows =
        input
            .prunedBy(KeepRows.forFolders(condition))
            .bind(
                planning,
                Stream.concat(condition.columns().stream(), references.stream()).toList());
    KeepRows whole = KeepRows.of(rows.schema(), condition, option);
    boolean allEarly = true;
    for (Expression part : condition.conjuncts()) {
      Optional<Relation> early =
          KeepRows.of(rows.schema(), part).condition().canFail()
              ? Optional.empty()
              : rows.filteredEarly(part);
      allEarly &= early.isPresent();
      rows = early.orElse(rows);
    }
    return allEarly ? rows : rows.through(whole, rows.schema());
  }

  @Override
  public Plan prunedBy(List<FolderCondition> conditions) {
    return new Keep(input.prunedBy(conditions), condition, option);
  }
}
