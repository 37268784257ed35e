package dev.joist.planner.rows;

import dev.joist.core.expression.Expression;
import dev.joist.plan.logical.Conjunct;
import dev.joist.plan.logical.Filter;
import dev.joist.plan.logical.Node;
import dev.joist.planner.Binder;
import dev.joist.planner.Members;
import dev.joist.planner.Plan;
import dev.joist.planner.RowChain;
import dev.joist.scan.BlockFile;
import dev.joist.scan.Condition;
import dev.joist.scan.FolderCondition;
import dev.joist.scan.KeepRows;
import dev.joist.scan.Spellings;
import dev.joist.schema.KeyColumn;
import dev.joist.schema.Schema;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** The rows that pass a condition. */
public record Where(Plan input, Condition condition) implements Plan.Unary {
  @Override
  public List<String> references(int input, List<String> later) {
    return KeyColumn.names(List.of(condition.column()), later);
  }

  @Override
  public List<FolderCondition> conditions() {
    return List.of(FolderCondition.of(condition));
  }

  @Override
  public Node bind(Binder binder) throws IOException {
    Members members = Members.ofKey(binder.bind(input), List.of(condition.column()));
    Node rows = members.rows();
    Schema schema = rows.schema();
    Spellings spellings =
        binder.planning().spellings(RowChain.stored(rows).orElse(BlockFile.table(schema)));
    FolderCondition folders = FolderCondition.of(condition);
    Optional<Expression> test = spellings.withoutGuess(condition);
    if (test.isPresent()) {
      return members.hiddenIn(
          Filter.over(rows, List.of(Conjunct.of(test.get(), folders, schema, KeepRows.WHERE))));
    }
    // The rows that it sees here decide how its column is spelled, so no rule may move it.
    return members.hiddenIn(
        Filter.over(rows, List.of(Conjunct.forFoldersOnly(folders, schema)))
            .through(spellings.filter(condition), schema, "Filter " + folders.text()));
  }
}
