package dev.joist.plan.rules;

import static dev.joist.plan.rules.Plans.assertRewrite;
import static dev.joist.plan.rules.Plans.assertUnchanged;
import static dev.joist.plan.rules.Plans.bound;
import static dev.joist.plan.rules.Plans.join;
import static dev.joist.plan.rules.Plans.table;

import dev.joist.core.join.JoinType;
import dev.joist.plan.binding.Plan;
import java.io.IOException;
import org.junit.jupiter.api.Test;

class FuseJoinsTest {
  private final Rule rule = new FuseJoins();
  private final Plan both = join(table("a", "k", "j"), table("b", "k", "x"), "k", JoinType.LEFT);
  private final Plan third = table("c", "k", "j", "y");

  @Test
  void joinsOnOneKeyTakeOnePass() throws IOException {
    assertRewrite(
        rule,
        bound(join(both, third, "k", JoinType.LEFT)),
        """
        Join left on k
          Join left on k
            Scan a
            Scan b
          Scan c
        """,
        """
        Join left on k
          Scan a
          Scan b
          Scan c
        """);
  }

  @Test
  void anotherKeyTakesAnotherPass() throws IOException {
    assertUnchanged(
        rule,
        bound(join(both, third, "j", JoinType.LEFT)),
        """
        Join left on j
          Join left on k
            Scan a
            Scan b
          Scan c
        """);
  }

  @Test
  void anotherTypeOfJoinTakesAnotherPass() throws IOException {
    assertUnchanged(
        rule,
        bound(join(both, third, "k", JoinType.INNER)),
        """
        Join inner on k
          Join left on k
            Scan a
            Scan b
          Scan c
        """);
  }

  @Test
  void aSharedJoinStaysWhole() throws IOException {
    assertUnchanged(
        rule,
        bound(join(both, both, "k", JoinType.LEFT)),
        """
        Join left on k
          Shared 1
            Join left on k
              Scan a
              Scan b
          Shared 1, as above
        """);
  }
}
