package dev.joist.core.expression;

import dev.joist.UsageException;
import dev.joist.core.bytes.Slice;
import dev.joist.core.key.Days;
import dev.joist.core.row.Moment;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.Locale;

/** The units of the calendar and the clock. Weeks start on Monday. */
enum DateUnit {
  YEAR(12, 0),
  QUARTER(3, 0),
  MONTH(1, 0),
  WEEK(0, 7 * Moment.NANOS_PER_DAY),
  DAY(0, Moment.NANOS_PER_DAY),
  HOUR(0, 3600 * Moment.NANOS_PER_SECOND),
  MINUTE(0, 60 * Moment.NANOS_PER_SECOND),
  SECOND(0, Moment.NANOS_PER_SECOND),
  MILLISECOND(0, 1_000_000),
  MICROSECOND(0, 1000);

  /** 1970 began on a Thursday. */
  static final int DAYS_AFTER_MONDAY = 3;

  private final int months;
  private final long nanos;

  DateUnit(int months, long nanos) {
    this.months = months;
    this.nanos = nanos;
  }

  /** The unit that a constant names, in the singular or the plural. */
  static DateUnit of(Term term) {
    String name = Coercion.constantText(term, "the unit");
    for (DateUnit unit : values()) {
      if (name.equalsIgnoreCase(unit.name()) || name.equalsIgnoreCase(unit.name() + "s")) {
        return unit;
      }
    }
    throw new UsageException(
        Slice.of(name).quoted()
            + " is not a unit; use one of "
            + Arrays.toString(values()).toLowerCase(Locale.ROOT));
  }

  boolean isWholeDays() {
    return nanos % Moment.NANOS_PER_DAY == 0;
  }

  /**
   * How many of its boundaries lie between 1970 and a moment.
   *
   * @throws ArithmeticException on overflow, as the other methods do
   */
  long index(Moment moment) {
    long day = moment.day();
    if (months > 0) {
      return Math.floorDiv(monthIndex(day), months);
    }
    if (isWholeDays()) {
      return this == WEEK ? Math.floorDiv(day + DAYS_AFTER_MONDAY, 7) : day;
    }
    return Math.addExact(
        Math.multiplyExact(day, Moment.NANOS_PER_DAY / nanos), moment.nano() / nanos);
  }

  void truncate(Moment moment, Moment out) {
    if (months > 0) {
      out.set(dayIn(index(moment) * months, 1), 0);
    } else if (isWholeDays()) {
      out.set(this == WEEK ? 7 * index(moment) - DAYS_AFTER_MONDAY : moment.day(), 0);
    } else {
      out.set(moment.day(), moment.nano() - moment.nano() % nanos);
    }
  }

  /** A month after 31 January is the last day of February. */
  void add(Moment moment, long count, Moment out) {
    long day = moment.day();
    if (months > 0) {
      out.set(
          dayIn(monthIndex(day) + (long) Math.toIntExact(count) * months, Days.dayOfMonth(day)),
          moment.nano());
    } else if (isWholeDays()) {
      out.set(day + Math.toIntExact(count) * (nanos / Moment.NANOS_PER_DAY), moment.nano());
    } else {
      long perDay = Moment.NANOS_PER_DAY / nanos;
      out.set(day + count / perDay, moment.nano() + count % perDay * nanos);
    }
    // The typed formats hold a date in 32 bits.
    if (out.day() != (int) out.day()) {
      throw new ArithmeticException();
    }
  }

  private static long monthIndex(long day) {
    return 12 * (Days.year(day) - LocalDate.EPOCH.getYear()) + Days.month(day) - 1;
  }

  private static long dayIn(long monthIndex, int dayOfMonth) {
    long year = LocalDate.EPOCH.getYear() + Math.floorDiv(monthIndex, 12);
    int month = Math.floorMod(monthIndex, 12) + 1;
    return Days.of(year, month, Math.min(dayOfMonth, Days.inMonth(year, month)));
  }
}
