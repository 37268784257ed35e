package dev.joist.plan.rules;

import static dev.joist.plan.rules.Plans.add;
import static dev.joist.plan.rules.Plans.assertRewrite;
import static dev.joist.plan.rules.Plans.assertUnchanged;
import static dev.joist.plan.rules.Plans.bound;
import static dev.joist.plan.rules.Plans.filter;
import static dev.joist.plan.rules.Plans.sort;
import static dev.joist.plan.rules.Plans.table;

import dev.joist.plan.binding.Plan;
import dev.joist.plan.operator.rows.Select;
import dev.joist.plan.operator.sort.Limit;
import java.io.IOException;
import org.junit.jupiter.api.Test;

class MergeLimitWithSortTest {
  private final Rule rule = new MergeLimitWithSort();
  private final Plan sorted = sort(table("sales", "id", "amount"), "amount:desc");

  @Test
  void aLimitAfterASortIsATopN() throws IOException {
    assertRewrite(
        rule,
        bound(new Limit(sorted, 3)),
        """
        Limit 3
          Sort by amount:desc
            Scan sales
        """,
        """
        Top 3 by amount:desc
          Scan sales
        """);
  }

  @Test
  void itPassesAChoiceOfColumnsAndTheLeastLimitWins() throws IOException {
    assertRewrite(
        rule,
        bound(new Limit(new Select(new Limit(sorted, 3), "id"), 5)),
        """
        Limit 5
          Select id
            Limit 3
              Sort by amount:desc
                Scan sales
        """,
        """
        Select id
          Top 3 by amount:desc
            Scan sales
        """);
  }

  @Test
  void itDoesNotPassAFilter() throws IOException {
    assertUnchanged(
        rule,
        bound(new Limit(filter(sorted, "id > 1"), 3)),
        """
        Limit 3
          Filter id > 1
            Sort by amount:desc
              Scan sales
        """);
  }

  @Test
  void itDoesNotPassAValueThatMayRejectARow() throws IOException {
    assertUnchanged(
        rule,
        bound(new Limit(add(sorted, "r = 1 / id"), 3)),
        """
        Limit 3
          Compute r = 1 / id
            Sort by amount:desc
              Scan sales
        """);
  }
}
