package dev.joist.core.expression;

import dev.joist.core.batch.Columns;
import dev.joist.core.batch.DoubleVector;
import dev.joist.core.batch.LongVector;
import dev.joist.core.batch.Selection;
import dev.joist.core.row.ColumnType;
import dev.joist.core.row.ColumnType.Plain;
import dev.joist.core.row.ExactNumber;
import org.jspecify.annotations.Nullable;

/**
 * The loops of arithmetic and of casts between numbers. Each method gives null if its terms have
 * none, and a loop gives up where a result leaves the range of a long.
 */
final class ArithmeticLoops {
  /** Days from 1970 that are a valid date under any rule. */
  private static final long ORDINARY_DAYS = 3_000_000;

  /** A loop whose values are longs. */
  @FunctionalInterface
  interface Longs extends Loop {
    @Override
    @Nullable LongVector run(Columns columns, Selection rows);
  }

  private ArithmeticLoops() {}

  /** Sums, differences and products of integers and decimals. */
  static @Nullable Loop exact(Term left, Arithmetic operator, Term right, ColumnType type) {
    if (operator.divides() || !Operand.holdsLongs(type) || !haveLongs(left, right)) {
      return null;
    }
    Longs result =
        operator == Arithmetic.MULTIPLY
            ? product(new Operand(left)::longs, new Operand(right)::longs, type)
            : sum(
                atScale(left, Operand.scaleOf(type)),
                operator,
                atScale(right, Operand.scaleOf(type)),
                type);
    return type instanceof ColumnType.Decimal decimal
            && decimal.precision() <= ExactNumber.LONG_DIGITS
        ? below(ExactNumber.tenTo(decimal.precision()), result)
        : result;
  }

  /** A date plus some days, or a date minus a date. */
  static @Nullable Loop days(Term date, Arithmetic operator, Term other, ColumnType type) {
    return date.type() == Plain.DATE && haveLongs(date, other)
        ? below(
            ORDINARY_DAYS, sum(new Operand(date)::longs, operator, new Operand(other)::longs, type))
        : null;
  }

  private static boolean haveLongs(Term left, Term right) {
    return (left.loop() != null || right.loop() != null)
        && Operand.holdsLongs(left.type())
        && Operand.holdsLongs(right.type());
  }

  /** A cast to a type that holds all values of the term's. */
  static @Nullable Loop widening(Term term, ColumnType to) {
    if (term.loop() == null || term.kind() != Kind.EXACT || !Operand.holdsLongs(term.type())) {
      return null;
    }
    if (ColumnType.isFixedPoint(to) && Operand.scaleOf(to) >= Operand.scaleOf(term.type())) {
      return scaled(term, to);
    }
    return to == Plain.DOUBLE ? toDoubles(term) : null;
  }

  /** The digits of a number with at least as many decimals as its type has. */
  static Longs atScale(Term term, int scale) {
    return scaled(term, new ColumnType.Decimal(Arithmetic.MAX_PRECISION, scale));
  }

  private static Longs scaled(Term term, ColumnType to) {
    int more = Operand.scaleOf(to) - Operand.scaleOf(term.type());
    if (more == 0) {
      return new Operand(term)::longs;
    }
    if (more > ExactNumber.LONG_DIGITS) {
      return (columns, rows) -> null;
    }
    Value constant = term.constant();
    if (constant != null) {
      Value moved = new Value();
      moved.number.set(constant.number.toBigDecimal().setScale(Operand.scaleOf(to)));
      return new Operand(Term.constant(to, moved))::longs;
    }
    Term power = Term.constant(ColumnType.LONG, new Value().setWhole(ExactNumber.tenTo(more)));
    return product(new Operand(term)::longs, new Operand(power)::longs, to);
  }

  private static Longs sum(Longs left, Arithmetic operator, Longs right, ColumnType type) {
    LongVector out = new LongVector(type);
    // All ones turn an addition into a subtraction, since x - y is x + ~y + 1.
    long flip = operator == Arithmetic.SUBTRACT ? -1 : 0;
    return (columns, selection) -> {
      LongVector a = left.run(columns, selection);
      LongVector b = a == null ? null : right.run(columns, selection);
      if (a == null || b == null) {
        return null;
      }
      long[] x = a.values();
      long[] y = b.values();
      long[] sums = out.resetLike(a, selection).values();
      out.addNulls(b, selection);
      int[] rows = selection.rows();
      long overflow = 0;
      for (int i = 0, count = selection.count(); i < count; i++) {
        int row = rows[i];
        long added = y[row] ^ flip;
        long sum = x[row] + added - flip;
        overflow |= (x[row] ^ sum) & (added ^ sum);
        sums[row] = sum;
      }
      return overflow < 0 ? null : out;
    };
  }

  private static Longs product(Longs left, Longs right, ColumnType type) {
    LongVector out = new LongVector(type);
    return (columns, selection) -> {
      LongVector a = left.run(columns, selection);
      LongVector b = a == null ? null : right.run(columns, selection);
      if (a == null || b == null) {
        return null;
      }
      long[] x = a.values();
      long[] y = b.values();
      long[] products = out.resetLike(a, selection).values();
      out.addNulls(b, selection);
      int[] rows = selection.rows();
      long overflow = 0;
      for (int i = 0, count = selection.count(); i < count; i++) {
        int row = rows[i];
        long product = x[row] * y[row];
        overflow |= Math.multiplyHigh(x[row], y[row]) ^ (product >> (Long.SIZE - 1));
        products[row] = product;
      }
      return overflow == 0 ? out : null;
    };
  }

  /** Gives up unless all values lie between a limit and its negative. */
  private static Longs below(long limit, Longs loop) {
    return (columns, selection) -> {
      LongVector result = loop.run(columns, selection);
      if (result == null) {
        return null;
      }
      long[] values = result.values();
      int[] rows = selection.rows();
      for (int i = 0, count = selection.count(); i < count; i++) {
        long value = values[rows[i]];
        if ((value >= limit || value <= -limit) && !result.isNull(rows[i])) {
          return null;
        }
      }
      return result;
    };
  }

  private static Loop toDoubles(Term term) {
    Operand operand = new Operand(term);
    int scale = Operand.scaleOf(term.type());
    ExactNumber number = new ExactNumber();
    DoubleVector out = new DoubleVector(Plain.DOUBLE);
    return (columns, selection) -> {
      LongVector in = operand.longs(columns, selection);
      if (in == null) {
        return null;
      }
      long[] values = in.values();
      double[] reals = out.reset(selection.end()).values();
      out.addNulls(in, selection);
      int[] rows = selection.rows();
      for (int i = 0, count = selection.count(); i < count; i++) {
        reals[rows[i]] = number.set(values[rows[i]], scale).toDouble();
      }
      return out;
    };
  }

  /** It gives up at a result that is not finite, which every division by zero has. */
  static @Nullable Loop floating(Term left, Arithmetic operator, Term right) {
    if (left.loop() == null && right.loop() == null) {
      return null;
    }
    Operand first = new Operand(left);
    Operand second = new Operand(right);
    DoubleVector out = new DoubleVector(Plain.DOUBLE);
    return (columns, selection) -> {
      DoubleVector a = first.doubles(columns, selection);
      DoubleVector b = second.doubles(columns, selection);
      double[] x = a.values();
      double[] y = b.values();
      double[] results = out.reset(selection.end()).values();
      out.addNulls(a, selection);
      out.addNulls(b, selection);
      int[] rows = selection.rows();
      for (int i = 0, count = selection.count(); i < count; i++) {
        int row = rows[i];
        results[row] = operator.apply(x[row], y[row]);
        if (!Double.isFinite(results[row]) && !out.isNull(row)) {
          return null;
        }
      }
      return out;
    };
  }
}
