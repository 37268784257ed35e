package dev.joist.core.expression;

import dev.joist.core.bytes.ByteSink;
import dev.joist.core.expression.Comparison.Operator;
import dev.joist.core.row.ColumnType;
import dev.joist.core.row.ColumnType.Plain;
import dev.joist.core.row.Moment;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Finds the {@link Comparison}s that one condition implies. */
final class Pushdown {
  private Pushdown() {}

  static List<Comparison> of(Syntax condition, Binder binder) {
    List<Comparison> found = new ArrayList<>();
    String name = condition instanceof Syntax.Call call ? call.name() : "";
    List<Syntax> sides = condition.arguments();
    if (name.equals("between")) {
      of(sides.get(0), Operator.GREATER_OR_EQUAL, sides.subList(1, 2), binder)
          .ifPresent(found::add);
      of(sides.get(0), Operator.LESS_OR_EQUAL, sides.subList(2, 3), binder).ifPresent(found::add);
    }
    for (Operator operator : Operator.values()) {
      if (name.equals(operator.sign)) {
        of(sides.get(0), operator, sides.subList(1, sides.size()), binder).ifPresent(found::add);
        if (sides.size() == 2) {
          of(sides.get(1), operator.swapped(), sides.subList(0, 1), binder).ifPresent(found::add);
        }
      }
    }
    return found;
  }

  private static Optional<Comparison> of(
      Syntax subject, Operator operator, List<Syntax> others, Binder binder) {
    Binder.Column column = binder.wholeColumn(subject);
    if (column == null
        || column.type() == Plain.UNTYPED
        || column.type() == Plain.JSON
        || column.mayHoldTimes()) {
      return Optional.empty();
    }
    Term left = binder.bind(subject);
    List<byte[]> constants = new ArrayList<>();
    for (Syntax other : others) {
      Ordering ordering = Ordering.of(left, binder.argument(other));
      Value constant = ordering.right().constant();
      ByteSink out = new ByteSink();
      // A column that is converted for the comparison has another order than its statistics.
      if (constant == null || ordering.left().kind() != left.kind() || !put(constant, left, out)) {
        return Optional.empty();
      }
      constants.add(out.toArray());
    }
    return Optional.of(new Comparison(column.index(), operator, List.copyOf(constants)));
  }

  /** Appends a constant as a value of the column, if it is exactly one. */
  private static boolean put(Value constant, Term column, ByteSink out) {
    ColumnType type = column.type();
    if (Moment.isTemporal(type)) {
      return constant.moment.put(type, out);
    }
    if ((ColumnType.isFixedPoint(type) && !constant.number.fit(type))
        || (type == Plain.FLOAT && (float) constant.real != constant.real)) {
      return false;
    }
    column.kind().write(constant, type, out);
    return true;
  }
}
