package dev.joist.core.expression;

import dev.joist.UsageException;
import dev.joist.core.expression.Comparison.Operator;
import dev.joist.core.key.Infinities;
import dev.joist.core.row.ColumnType;
import dev.joist.core.row.ColumnType.Plain;
import dev.joist.core.row.ExactNumber;
import java.math.BigDecimal;
import java.util.Comparator;

/**
 * Two terms, made comparable.
 *
 * @param equality says only whether two values are equal, and so refuses fewer pairs than the order
 */
record Ordering(Term left, Term right, Comparator<Value> order, Comparator<Value> equality) {
  /** Stands for an infinity in untyped text. It is beyond every number that can be computed. */
  private static final BigDecimal BEYOND =
      BigDecimal.ONE.movePointRight(ExactNumber.MAX_DIGITS + 1);

  static Ordering of(Term a, Term b) {
    if (a.kind() == Kind.TEXT
        && b.kind() == Kind.TEXT
        && (comparesByValue(a, b) || comparesByValue(b, a))) {
      UntypedOrder untyped = new UntypedOrder(bothVary(a, b));
      return new Ordering(a, b, untyped::compare, untyped::differ);
    }
    if (Zones.differ(a.type(), b.type()) && bothVary(a, b)) {
      throw new UsageException(Zones.mixed(a.described(), b.described()));
    }
    Term left = towards(a, b);
    Term right = towards(b, a);
    if (left.kind() != right.kind() || left.kind() == Kind.NESTED) {
      throw new UsageException(
          "cannot compare "
              + a.described()
              + " with "
              + b.described()
              + "; cast one of them, as in x::text or x::number");
    }
    return new Ordering(left, right, left.kind(), left.kind());
  }

  /** A constant with no offset is taken to be in UTC, but nothing says that of a column. */
  private static boolean bothVary(Term a, Term b) {
    return a.nature() != Term.Nature.CONSTANT && b.nature() != Term.Nature.CONSTANT;
  }

  /** Two strings, by time where both are ISO dates or times, and otherwise as text. */
  static Ordering ofTimes(Term a, Term b) {
    return new Ordering(a, b, new UntypedOrder(bothVary(a, b))::compareTimes, Kind.TEXT);
  }

  /** Quotes make a constant text, but they are also how SQL spells a date or a time. */
  private static boolean comparesByValue(Term untyped, Term other) {
    Value constant = other.constant();
    return untyped.type() == Plain.UNTYPED
        && (other.type() == Plain.UNTYPED
            || (constant != null && UntypedOrder.isDateOrTime(constant.bytes)));
  }

  private static Term towards(Term term, Term other) {
    Kind kind = other.kind();
    if (kind == Kind.MOMENT && term.kind() == Kind.TEXT) {
      return other.type() instanceof ColumnType.Timestamp && bothVary(term, other)
          ? Zones.readLike(term, other)
          : Coercion.moment(term);
    }
    if (kind == Kind.FLOATING && (term.adapts() || term.kind() == Kind.EXACT)) {
      // 0.1 means the float that is written so, which is not the double that is written so.
      Term number = term.adapts() ? number(term) : term;
      boolean written = term.adapts() || term.nature() == Term.Nature.CONSTANT;
      boolean asFloat = written && other.type() == Plain.FLOAT;
      return number
          .map(
              Plain.DOUBLE,
              (in, out) ->
                  out.setReal(asFloat ? (float) in.number.toDouble() : in.number.toDouble()))
          .with(asFloat ? null : ArithmeticLoops.widening(number, Plain.DOUBLE));
    }
    if (!term.adapts() || kind == Kind.TEXT) {
      return term;
    }
    return kind == Kind.EXACT
        ? number(term)
        : Coercion.exactly(term, kind == Kind.CLOCK ? Coercion.ANY_TIME : other.type());
  }

  private static Term number(Term text) {
    return Casts.checked(
        text,
        Plain.NUMBER,
        (in, out) -> {
          if (out.number.parse(in.bytes)) {
            return out;
          }
          int infinity = Infinities.sign(in.bytes);
          out.number.set(infinity < 0 ? BEYOND.negate() : BEYOND);
          return infinity == 0 ? null : out;
        });
  }

  boolean isUntyped() {
    return !(order instanceof Kind);
  }

  Term test(Operator operator) {
    Comparator<Value> by =
        operator == Operator.EQUAL || operator == Operator.NOT_EQUAL ? equality : order;
    Term test =
        Term.combine(
            Plain.BOOLEAN, left, right, (a, b, out) -> Value.of(operator.holds(by.compare(a, b))));
    return isUntyped() ? test.fallible() : test.with(ComparisonLoops.of(left, operator, right));
  }
}
