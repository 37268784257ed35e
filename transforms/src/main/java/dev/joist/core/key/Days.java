package dev.joist.core.key;

import java.time.Month;
import java.time.Year;

/** The Gregorian calendar on days since 1970, with no {@code LocalDate} for each value. */
public final class Days {
  private static final int PER_400_YEARS = 146_097;

  /** Years are counted from 1 March of year 0, so that a leap day is the last of its year. */
  private static final int BEFORE_1970 = 719_468;

  private Days() {}

  public static long of(long year, int month, int day) {
    long marchYear = month <= 2 ? year - 1 : year;
    long leapDays =
        Math.floorDiv(marchYear, 4) - Math.floorDiv(marchYear, 100) + Math.floorDiv(marchYear, 400);
    return 365 * marchYear + leapDays + daysBefore((month + 9) % 12) + day - 1 - BEFORE_1970;
  }

  public static int inMonth(long year, int month) {
    return Month.of(month).length(Year.isLeap(year));
  }

  public static long year(long day) {
    return civil(day) >> 9;
  }

  /** From 1 to 12. */
  public static int month(long day) {
    return (int) (civil(day) >> 5) & 15;
  }

  public static int dayOfMonth(long day) {
    return (int) civil(day) & 31;
  }

  /** The year, then 4 bits of month and 5 bits of day. */
  public static long civil(long day) {
    long era = Math.floorDiv(day + BEFORE_1970, PER_400_YEARS);
    int ofEra = Math.floorMod(day + BEFORE_1970, PER_400_YEARS);
    int century = Math.min(ofEra / 36_524, 3);
    int ofCentury = ofEra - century * 36_524;
    int year = (4 * ofCentury + 3) / 1461;
    int ofYear = ofCentury - 1461 * year / 4;
    int sinceMarch = (5 * ofYear + 2) / 153;
    long januaryYear = 400 * era + 100L * century + year + sinceMarch / 10;
    return januaryYear << 9
        | ((sinceMarch + 2) % 12 + 1) << 5
        | (ofYear - daysBefore(sinceMarch) + 1);
  }

  private static int daysBefore(int monthsSinceMarch) {
    return (153 * monthsSinceMarch + 2) / 5;
  }
}
