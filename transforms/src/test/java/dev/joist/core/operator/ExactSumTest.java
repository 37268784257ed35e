package dev.joist.core.operator;

import static org.assertj.core.api.Assertions.assertThat;

import dev.joist.core.bytes.ByteSink;
import dev.joist.core.bytes.Slice;
import dev.joist.core.row.ColumnType;
import dev.joist.core.row.ExactNumber;
import dev.joist.core.row.Packed;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class ExactSumTest {
  private static final List<Total> SUM =
      List.of(new ExactSum(ExactSum.Result.SUM, ColumnType.Plain.NUMBER));

  private static Slice state(BigDecimal term) {
    ByteSink state = new ByteSink();
    ExactSum.writeTerm(new ExactNumber().set(term), state);
    ByteSink field = new ByteSink();
    Packed.writeField(state.slice(), field);
    return field.slice();
  }

  @Test
  void agreesWithBigDecimalHoweverTheTermsAreShared() {
    Random random = new Random(1);
    for (int round = 0; round < 2000; round++) {
      List<Totals> shares = List.of(new Totals(SUM), new Totals(SUM), new Totals(SUM));
      BigDecimal expected = BigDecimal.ZERO;
      for (int terms = 1 + random.nextInt(12); terms > 0; terms--) {
        BigInteger digits =
            new BigInteger(random.nextBoolean() ? 63 : 1 + random.nextInt(90), random);
        BigDecimal term =
            new BigDecimal(
                random.nextBoolean() ? digits : digits.negate(),
                round % 2 == 0 ? 2 : random.nextInt(25));
        shares.get(random.nextInt(shares.size())).merge(0, state(term));
        expected = expected.add(term);
      }
      Totals all = new Totals(SUM);
      for (Totals share : shares) {
        ByteSink states = new ByteSink();
        share.takeStates(0, states);
        all.merge(0, states.slice());
      }
      ByteSink result = new ByteSink();
      all.writeResult(0, 0, result);
      Packed.Fields fields = new Packed.Fields();
      fields.reset(result.slice());
      assertThat(fields.next()).hasToString(expected.toPlainString());
    }
  }
}
