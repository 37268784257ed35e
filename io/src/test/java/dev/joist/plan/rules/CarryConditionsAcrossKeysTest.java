package dev.joist.plan.rules;

import static dev.joist.plan.rules.Plans.assertRewrite;
import static dev.joist.plan.rules.Plans.assertUnchanged;
import static dev.joist.plan.rules.Plans.bound;
import static dev.joist.plan.rules.Plans.filter;
import static dev.joist.plan.rules.Plans.join;
import static dev.joist.plan.rules.Plans.table;

import dev.joist.core.join.JoinType;
import dev.joist.plan.binding.Plan;
import dev.joist.plan.logical.Node;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

class CarryConditionsAcrossKeysTest {
  private final Rule rule = new CarryConditionsAcrossKeys();
  private final Plan sales = table("sales", "store", "amount", "note?");
  private final Plan stores = table("stores", "id", "region");

  private static Node pushed(Plan plan) throws IOException {
    return new PushFiltersDown().applyTo(List.of(bound(plan))).get(0);
  }

  @Test
  void aConditionOnOneKeyHoldsOfTheOther() throws IOException {
    assertRewrite(
        rule,
        pushed(join(sales, filter(stores, "id > 7"), "store=id", JoinType.INNER)),
        """
        Join inner on store=id
          Scan sales
          Scan stores where id > 7
        """,
        """
        Join inner on store=id
          Scan sales where id > 7 (id is store)
          Scan stores where id > 7
        """);
  }

  @Test
  void theKeptSideOfALeftJoinGivesOne() throws IOException {
    assertRewrite(
        rule,
        pushed(join(filter(sales, "store > 7"), stores, "store=id", JoinType.LEFT)),
        """
        Join left on store=id
          Scan sales where store > 7
          Scan stores
        """,
        """
        Join left on store=id
          Scan sales where store > 7
          Scan stores where store > 7 (store is id)
        """);
  }

  @Test
  void butTakesNone() throws IOException {
    assertUnchanged(
        rule,
        pushed(join(sales, filter(stores, "id > 7"), "store=id", JoinType.LEFT)),
        """
        Join left on store=id
          Scan sales
          Scan stores where id > 7
        """);
  }

  @Test
  void anAntiJoinKeepsTheRowsThatFailIt() throws IOException {
    assertUnchanged(
        rule,
        pushed(join(sales, filter(stores, "id > 7"), "store=id", JoinType.ANTI)),
        """
        Join anti on store=id
          Scan sales
          Scan stores where id > 7
        """);
  }

  @Test
  void keysThatMatchInOtherSpellingsCarryNothing() throws IOException {
    assertUnchanged(
        rule,
        pushed(
            join(filter(sales, "note = '7'"), table("notes", "note?"), "note:int", JoinType.INNER)),
        """
        Join inner on note:int
          Scan sales where note = '7'
          Scan notes
        """);
  }
}
