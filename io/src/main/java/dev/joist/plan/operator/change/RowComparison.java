package dev.joist.plan.operator.change;

import dev.joist.core.expression.Missing;
import dev.joist.core.row.ColumnType;
import dev.joist.core.row.Row;
import dev.joist.core.row.ValueKeys;
import dev.joist.schema.Schema;
import java.util.Arrays;
import java.util.BitSet;

/** Compares rows of one schema by value, in some of its columns. Two missing values are equal. */
final class RowComparison {
  private final BitSet compared;
  private final ColumnType[] types;
  private final Missing[] missing;

  RowComparison(Schema schema, BitSet compared) {
    this.compared = compared;
    this.types = schema.types().toArray(ColumnType[]::new);
    this.missing = new Missing[types.length];
    Arrays.setAll(missing, column -> schema.columns().get(column).missingAt(column));
  }

  /** The first column, at or after {@code from}, in which the rows differ; -1 if there is none. */
  int nextDifference(Row one, Row other, int from) {
    for (int i = compared.nextSetBit(from); i >= 0; i = compared.nextSetBit(i + 1)) {
      boolean isMissing = missing[i].test(one);
      if (isMissing != missing[i].test(other)
          || (!isMissing && !ValueKeys.equal(types[i], one.value(i), other.value(i)))) {
        return i;
      }
    }
    return -1;
  }
}
