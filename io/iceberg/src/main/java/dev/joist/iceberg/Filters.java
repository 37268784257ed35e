package dev.joist.iceberg;

import dev.joist.core.bytes.Slice;
import dev.joist.core.expression.Comparison;
import java.util.List;
import org.apache.iceberg.Schema;
import org.apache.iceberg.expressions.Expression;
import org.apache.iceberg.expressions.Expression.Operation;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.expressions.Literal;
import org.apache.iceberg.types.Types;

/** A scan's conditions in Iceberg's terms. They only pick files: the job still tests each row. */
final class Filters {
  /** A longer list is left to the job, as Iceberg does with its own. */
  private static final int MAX_VALUES = 200;

  private Filters() {}

  static Expression of(Schema schema, List<Comparison> comparisons) {
    return comparisons.stream()
        .map(each -> of(schema.columns().get(each.column()), each))
        .reduce(Expressions.alwaysTrue(), Expressions::and);
  }

  private static Expression of(Types.NestedField column, Comparison comparison) {
    if (comparison.constants().size() > MAX_VALUES) {
      return Expressions.alwaysTrue();
    }
    Expression any = Expressions.alwaysFalse();
    for (byte[] constant : comparison.constants()) {
      Literal<?> value = IcebergTypes.literal(column.type(), Slice.of(constant));
      if (value == null) {
        return Expressions.alwaysTrue();
      }
      any =
          Expressions.or(
              any, Expressions.predicate(operation(comparison.operator()), column.name(), value));
    }
    return any;
  }

  private static Operation operation(Comparison.Operator operator) {
    return switch (operator) {
      case EQUAL, IN -> Operation.EQ;
      case NOT_EQUAL -> Operation.NOT_EQ;
      case LESS -> Operation.LT;
      case LESS_OR_EQUAL -> Operation.LT_EQ;
      case GREATER -> Operation.GT;
      case GREATER_OR_EQUAL -> Operation.GT_EQ;
    };
  }
}
