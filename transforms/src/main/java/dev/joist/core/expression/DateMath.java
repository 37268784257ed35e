package dev.joist.core.expression;

import dev.joist.BadDataException;
import dev.joist.UsageException;
import dev.joist.core.bytes.ByteSink;
import dev.joist.core.key.Days;
import dev.joist.core.row.ColumnType;
import dev.joist.core.row.ColumnType.Plain;
import dev.joist.core.row.ExactNumber;
import dev.joist.core.row.Moment;
import dev.joist.core.row.ValueText;
import java.util.List;

/** Arithmetic on dates and timestamps, in UTC. Text gives untyped text, in the form that it had. */
final class DateMath {
  static final ColumnType TIMESTAMP = new ColumnType.Timestamp(6, false);
  static final ColumnType INSTANT = new ColumnType.Timestamp(6, true);

  private DateMath() {}

  static Term plus(Term a, Term b) {
    return a.kind() == Kind.MOMENT ? add(DateUnit.DAY, b, date(a)) : plus(b, a);
  }

  static Term minus(Term a, Term b) {
    return b.kind().isNumber()
        ? plus(a, Arithmetic.negate(b))
        : difference(DateUnit.DAY, date(b), date(a));
  }

  private static Term date(Term term) {
    if (term.type() != Plain.DATE && !term.adapts()) {
      throw new UsageException(
          "+ and - count days between dates, but this is "
              + term.described()
              + "; use INTERVAL or date_diff");
    }
    return Coercion.exactly(term, Plain.DATE);
  }

  static Term add(DateUnit unit, Term count, Term term) {
    Term moment = Coercion.moment(term);
    ColumnType type = holding(unit, moment.type());
    Term whole = Coercion.whole(count);
    return likeInput(
        term,
        Term.combine(
                type,
                moment,
                whole,
                (a, b, out) -> {
                  try {
                    unit.add(a.moment, b.number.unscaled(), out.moment);
                  } catch (ArithmeticException e) {
                    throw Misfits.overflow(type);
                  }
                  out.writtenAs = holding(unit, a.writtenAs);
                  return out;
                })
            .with(
                unit == DateUnit.DAY
                    ? ArithmeticLoops.days(moment, Arithmetic.ADD, whole, type)
                    : null)
            .fallible());
  }

  /** The type itself, or a finer one if the unit needs it. */
  private static ColumnType holding(DateUnit unit, ColumnType type) {
    if (type instanceof ColumnType.Timestamp time) {
      return unit == DateUnit.MICROSECOND && time.digits() < 6
          ? (time.zoned() ? INSTANT : TIMESTAMP)
          : type;
    }
    return unit.isWholeDays() ? type : TIMESTAMP;
  }

  static Term truncate(DateUnit unit, Term term) {
    Term moment = Coercion.moment(term);
    return likeInput(
        term,
        moment.map(
            moment.type(),
            (in, out) -> {
              unit.truncate(in.moment, out.moment);
              out.writtenAs = in.writtenAs;
              return out;
            }));
  }

  /** The result itself, or as text if the input was text. */
  static Term likeInput(Term input, Term result) {
    if (input.kind() == Kind.MOMENT) {
      return result;
    }
    ByteSink packed = new ByteSink();
    return result.map(
        Plain.UNTYPED,
        (in, out) -> {
          packed.clear();
          Kind.MOMENT.write(in, in.writtenAs, packed);
          ValueText.write(in.writtenAs, packed.slice(), out.build());
          return out.built();
        });
  }

  /**
   * How many boundaries of the unit lie between two moments. Weeks are whole spans of seven days.
   */
  static Term difference(DateUnit unit, Term start, Term end) {
    Term difference =
        Term.combine(
            ColumnType.LONG,
            Coercion.moment(start),
            Coercion.moment(end),
            (a, b, out) -> {
              try {
                return out.setWhole(
                    unit == DateUnit.WEEK
                        ? (b.moment.day() - a.moment.day()) / 7
                        : Math.subtractExact(unit.index(b.moment), unit.index(a.moment)));
              } catch (ArithmeticException e) {
                throw Misfits.overflow(ColumnType.LONG);
              }
            });
    if (unit == DateUnit.DAY && start.type() == Plain.DATE) {
      return difference.with(
          ArithmeticLoops.days(end, Arithmetic.SUBTRACT, start, ColumnType.LONG));
    }
    return unit.isWholeDays() ? difference : difference.fallible();
  }

  static Term epochMillis(Term term) {
    if (term.kind().isNumber()) {
      return add(DateUnit.MILLISECOND, term, Term.constant(TIMESTAMP, new Value()));
    }
    return difference(DateUnit.MILLISECOND, Term.constant(TIMESTAMP, new Value()), term);
  }

  /** The seconds since 1970, with as many decimals as they need. */
  static Term epoch(Term term) {
    ExactNumber whole = new ExactNumber();
    ExactNumber fraction = new ExactNumber();
    return Coercion.moment(term)
        .map(
            Plain.NUMBER,
            (in, out) -> {
              long digits = in.moment.nano() % Moment.NANOS_PER_SECOND;
              int scale = 9;
              for (; scale > 0 && digits % 10 == 0; scale--) {
                digits /= 10;
              }
              ExactMath.add(
                  whole.set(DateUnit.SECOND.index(in.moment), 0),
                  fraction.set(digits, scale),
                  out.number);
              return out;
            });
  }

  /** The instant so many seconds after 1970, rounded to a microsecond. */
  static Term fromEpoch(Term seconds) {
    Term million = Term.constant(ColumnType.INT, new Value().setWhole(1_000_000));
    Term micros =
        Casts.cast(Arithmetic.MULTIPLY.of(seconds, million), ColumnType.LONG, Casts.Misfit.FAILS);
    return add(DateUnit.MICROSECOND, micros, Term.constant(INSTANT, new Value()));
  }

  static Term makeDate(List<Term> arguments) {
    return Term.combine(
            Plain.DATE,
            arguments.stream().map(Coercion::whole).toList(),
            (in, out) -> {
              long year = in[0].number.unscaled();
              long month = in[1].number.unscaled();
              long day = in[2].number.unscaled();
              if (year < -999_999
                  || year > 999_999
                  || month < 1
                  || month > 12
                  || day < 1
                  || day > Days.inMonth(year, (int) month)) {
                throw new BadDataException(
                    "there is no date with year " + year + ", month " + month + " and day " + day);
              }
              out.moment.set(Days.of(year, (int) month, (int) day), 0);
              return out;
            })
        .fallible();
  }

  static Term lastDay(Term term) {
    return Coercion.moment(term)
        .map(
            Plain.DATE,
            (in, out) -> {
              long day = in.moment.day();
              out.moment.set(
                  day - Days.dayOfMonth(day) + Days.inMonth(Days.year(day), Days.month(day)), 0);
              return out;
            });
  }
}
