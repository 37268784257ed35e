package dev.joist.plan.rules;

import static dev.joist.plan.rules.Plans.assertRewrite;
import static dev.joist.plan.rules.Plans.assertUnchanged;
import static dev.joist.plan.rules.Plans.bound;
import static dev.joist.plan.rules.Plans.filter;
import static dev.joist.plan.rules.Plans.table;

import dev.joist.plan.binding.Plan;
import java.io.IOException;
import org.junit.jupiter.api.Test;

class DropTrueConditionsTest {
  private final Rule rule = new DropTrueConditions();
  private final Plan sales = table("sales", "amount");

  @Test
  void aTrueConstantGoes() throws IOException {
    assertRewrite(
        rule,
        bound(filter(sales, "1 < 2 and amount > 5")),
        """
        Filter 1 < 2; amount > 5
          Scan sales
        """,
        """
        Filter amount > 5
          Scan sales
        """);
  }

  @Test
  void aFilterWithNothingLeftGoes() throws IOException {
    assertRewrite(
        rule,
        bound(filter(sales, "true")),
        """
        Filter true
          Scan sales
        """,
        """
        Scan sales
        """);
  }

  @Test
  void falseAndNullStayAsDoesWhatHoldsOnlyForNulls() throws IOException {
    assertUnchanged(
        rule,
        bound(filter(sales, "1 > 2 and null and amount is null")),
        """
        Filter 1 > 2; null; amount is null
          Scan sales
        """);
  }
}
