package dev.joist.plan.rules;

import static dev.joist.plan.rules.Plans.add;
import static dev.joist.plan.rules.Plans.aggregate;
import static dev.joist.plan.rules.Plans.assertRewrite;
import static dev.joist.plan.rules.Plans.assertUnchanged;
import static dev.joist.plan.rules.Plans.bound;
import static dev.joist.plan.rules.Plans.filter;
import static dev.joist.plan.rules.Plans.join;
import static dev.joist.plan.rules.Plans.sort;
import static dev.joist.plan.rules.Plans.table;

import dev.joist.core.join.JoinType;
import dev.joist.plan.binding.Plan;
import dev.joist.plan.operator.rows.Select;
import dev.joist.plan.operator.sort.Limit;
import java.io.IOException;
import org.junit.jupiter.api.Test;

class PushFiltersDownTest {
  private final Rule rule = new PushFiltersDown();
  private final Plan sales = table("sales", "store", "amount", "note?");
  private final Plan stores = table("stores", "id", "region");
  private final Plan top = new Limit(sales, 9);

  @Test
  void eachConjunctReachesItsOwnScanThroughAnyNumberOfJoins() throws IOException {
    assertRewrite(
        rule,
        bound(
            filter(
                join(
                    join(sales, stores, "store=id", JoinType.INNER),
                    table("regions", "region", "size"),
                    "region",
                    JoinType.INNER),
                "amount > 5 and region = 2 and size < 9 and amount > size")),
        """
        Filter amount > 5; region = 2; size < 9; amount > size
          Join inner on region
            Join inner on store=id
              Scan sales
              Scan stores
            Scan regions
        """,
        """
        Filter amount > size
          Join inner on region
            Join inner on store=id
              Scan sales where amount > 5
              Scan stores where region = 2
            Scan regions where size < 9
        """);
  }

  @Test
  void itFollowsARenamedColumnThroughASort() throws IOException {
    assertRewrite(
        rule,
        bound(filter(new Select(sort(sales, "store"), "total=amount"), "total > 5")),
        """
        Filter total > 5
          Select total
            Sort by store
              Scan sales
        """,
        """
        Select total
          Sort by store
            Scan sales where total > 5 (total is amount)
        """);
  }

  @Test
  void aConditionThatCanFailStaysAndSendsALenientCopy() throws IOException {
    assertRewrite(
        rule,
        bound(filter(join(sales, stores, "store=id", JoinType.INNER), "note > 5")),
        """
        Filter note > 5
          Join inner on store=id
            Scan sales
            Scan stores
        """,
        """
        Filter note > 5
          Join inner on store=id
            Scan sales where note > 5 (or fails)
            Scan stores
        """);
  }

  @Test
  void aGuardedConditionIsNotMovedAheadOfItsGuard() throws IOException {
    assertRewrite(
        rule,
        bound(filter(add(sales, "big = amount > 0"), "big and 9 / amount > 1")),
        """
        Filter big; 9 / amount > 1
          Compute big = amount > 0
            Scan sales
        """,
        """
        Filter big; 9 / amount > 1
          Compute big = amount > 0
            Scan sales where 9 / amount > 1 (or fails)
        """);
  }

  @Test
  void anOuterSideTakesOnlyACopyOfWhatItsNullsFail() throws IOException {
    assertRewrite(
        rule,
        bound(
            filter(
                join(sales, stores, "store=id", JoinType.LEFT),
                "region = 2 and (region is null or region > 1)")),
        """
        Filter region = 2; region is null or region > 1
          Join left on store=id
            Scan sales
            Scan stores
        """,
        """
        Filter region = 2; region is null or region > 1
          Join left on store=id
            Scan sales
            Scan stores where region = 2
        """);
  }

  @Test
  void theKeyOfAFullJoinIsOfNeitherSide() throws IOException {
    assertUnchanged(
        rule,
        bound(filter(join(sales, stores, "store=id", JoinType.FULL), "store = 2")),
        """
        Filter store = 2
          Join full on store=id
            Scan sales
            Scan stores
        """);
  }

  @Test
  void wholeGroupsAreDroppedEarly() throws IOException {
    assertRewrite(
        rule,
        bound(filter(aggregate(sales, "store", "n = count"), "store = 2 and n > 1")),
        """
        Filter store = 2; n > 1
          Aggregate by store: n
            Scan sales
        """,
        """
        Filter n > 1
          Aggregate by store: n
            Scan sales where store = 2
        """);
  }

  @Test
  void butNotIfTheirRowsHaveASayInAnOrder() throws IOException {
    assertUnchanged(
        rule,
        bound(filter(aggregate(sales, "store", "m = max(note)"), "store = 2")),
        """
        Filter store = 2
          Aggregate by store: m
            Scan sales
        """);
  }

  @Test
  void nothingPassesALimit() throws IOException {
    assertUnchanged(
        rule,
        bound(filter(top, "amount > 5")),
        """
        Filter amount > 5
          Limit 9
            Scan sales
        """);
  }

  @Test
  void nothingEntersASharedStep() throws IOException {
    assertUnchanged(
        rule,
        bound(join(filter(stores, "id = 1"), stores, "region", JoinType.SEMI)),
        """
        Join semi on region
          Filter id = 1
            Shared 1
              Scan stores
          Shared 1, as above
        """);
  }
}
