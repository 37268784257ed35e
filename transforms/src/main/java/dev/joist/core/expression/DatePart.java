package dev.joist.core.expression;

import dev.joist.UsageException;
import dev.joist.core.bytes.Slice;
import dev.joist.core.key.Days;
import dev.joist.core.row.ColumnType;
import dev.joist.core.row.Moment;
import java.util.Arrays;
import java.util.Locale;
import java.util.stream.Stream;

/** The numbers that a date or a time is made of. Each is also a function. */
enum DatePart {
  YEAR,
  QUARTER,
  MONTH,
  /** The ISO week, which belongs to {@link #ISOYEAR}. */
  WEEK,
  ISOYEAR,
  DAY,
  /** Sunday is 0. */
  DAYOFWEEK,
  /** Monday is 1, and Sunday 7. */
  ISODOW,
  DAYOFYEAR,
  HOUR,
  MINUTE,
  SECOND;

  /** EXTRACT and date_part. */
  static Term extract(Term part, Term term) {
    String name = Coercion.constantText(part, "the part").toUpperCase(Locale.ROOT);
    if (name.equals("EPOCH")) {
      return DateMath.epoch(term);
    }
    String full = name.equals("DOW") ? "DAYOFWEEK" : name.equals("DOY") ? "DAYOFYEAR" : name;
    return Stream.of(values())
        .filter(known -> known.name().equals(full))
        .findFirst()
        .orElseThrow(
            () ->
                new UsageException(
                    Slice.of(name).quoted()
                        + " is not a part of a date; use EPOCH or one of "
                        + Arrays.toString(values())))
        .of(term);
  }

  Term of(Term term) {
    Term moment = term.kind() == Kind.CLOCK && compareTo(HOUR) >= 0 ? term : Coercion.moment(term);
    return moment.map(
        ColumnType.INT,
        (in, out) -> out.setWhole(of(in.moment.day(), in.moment.nano() / Moment.NANOS_PER_SECOND)));
  }

  private long of(long day, long second) {
    int sinceMonday = Math.floorMod(day + DateUnit.DAYS_AFTER_MONDAY, 7);
    long thursday = day - sinceMonday + 3;
    return switch (this) {
      case YEAR -> Days.year(day);
      case QUARTER -> (Days.month(day) + 2) / 3;
      case MONTH -> Days.month(day);
      case WEEK -> (DAYOFYEAR.of(thursday, 0) + 6) / 7;
      case ISOYEAR -> Days.year(thursday);
      case DAY -> Days.dayOfMonth(day);
      case DAYOFWEEK -> (sinceMonday + 1) % 7;
      case ISODOW -> sinceMonday + 1;
      case DAYOFYEAR -> day - Days.of(Days.year(day), 1, 1) + 1;
      case HOUR -> second / 3600;
      case MINUTE -> second / 60 % 60;
      case SECOND -> second % 60;
    };
  }
}
