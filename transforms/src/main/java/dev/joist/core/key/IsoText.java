package dev.joist.core.key;

/**
 * The one grammar of ISO 8601 for keys, casts and expressions: a date, perhaps followed by {@code
 * T} or a space, a time and an offset. Each method reads the bytes from one place up to another.
 */
public final class IsoText {
  /** The result for text of another form. */
  public static final long NONE = Long.MIN_VALUE;

  private static final int YEAR_DIGITS = 4;
  private static final int MAX_YEAR_DIGITS = 9;
  private static final int MONTH_AND_DAY = "-12-31".length();

  private IsoText() {}

  /** Where the text starts once the white space before it is left out. */
  public static int strippedStart(byte[] from, int start, int end) {
    int at = start;
    while (at < end && isSpace(from[at])) {
      at++;
    }
    return at;
  }

  /** Where the text ends once the white space after it is left out. */
  public static int strippedEnd(byte[] from, int start, int end) {
    int at = end;
    while (at > start && isSpace(from[at - 1])) {
      at--;
    }
    return at;
  }

  private static boolean isSpace(byte value) {
    return value <= ' ' && value > 0 && Character.isWhitespace(value);
  }

  /** Where the date ends, if the text starts with one. It is never past {@code end}. */
  public static int dateEnd(byte[] from, int start, int end) {
    boolean signed = start < end && (from[start] == '-' || from[start] == '+');
    int yearEnd = signed ? NumberSyntax.skipDigits(from, start + 1, end) : start + YEAR_DIGITS;
    return Math.min(yearEnd + MONTH_AND_DAY, end);
  }

  /** A date as its day since 1970. A year has a sign just if it is before 0000 or after 9999. */
  public static long day(byte[] from, int start, int end) {
    int yearEnd = end - MONTH_AND_DAY;
    if (yearEnd - start < YEAR_DIGITS || from[yearEnd] != '-' || from[yearEnd + 3] != '-') {
      return NONE;
    }
    long year = year(from, start, yearEnd);
    int month = TimeOfDay.pair(from, yearEnd + 1, end);
    int day = TimeOfDay.pair(from, yearEnd + 4, end);
    boolean exists =
        year != NONE && month >= 1 && month <= 12 && day >= 1 && day <= Days.inMonth(year, month);
    return exists ? Days.of(year, month, day) : NONE;
  }

  private static long year(byte[] from, int start, int end) {
    if (end - start == YEAR_DIGITS) {
      int century = TimeOfDay.pair(from, start, end);
      int rest = TimeOfDay.pair(from, start + 2, end);
      return (century | rest) < 0 ? NONE : 100L * century + rest;
    }
    int digits = end - start - 1;
    if (digits > MAX_YEAR_DIGITS || NumberSyntax.skipDigits(from, start + 1, end) != end) {
      return NONE;
    }
    long year = 0;
    for (int at = start + 1; at < end; at++) {
      year = 10 * year + (from[at] - '0');
    }
    if (from[start] == '-') {
      return year > 0 ? -year : NONE;
    }
    return from[start] == '+' && digits > YEAR_DIGITS ? year : NONE;
  }

  /**
   * What follows a date, as nanoseconds since its midnight in UTC; 0 if nothing does. An offset may
   * move them into the day before or after.
   */
  public static long afterDate(byte[] from, int start, int end) {
    if (start == end) {
      return 0;
    }
    int hour = TimeOfDay.pair(from, start + 1, end);
    if (((from[start] | 0x20) != 't' && from[start] != ' ') || hour < 0 || hour > 23) {
      return NONE;
    }
    int clockEnd = TimeOfDay.clockEnd(from, start + 1, end);
    // Java reads a point with no digits after the seconds.
    boolean barePoint = clockEnd - start == "T12:00:00.".length() && from[clockEnd - 1] == '.';
    long clock = TimeOfDay.clock(from, start + 1, barePoint ? clockEnd - 1 : clockEnd);
    long offset = clockEnd == end ? 0 : offset(from, strippedStart(from, clockEnd, end), end);
    return clock == NONE || offset == NONE ? NONE : clock - offset;
  }

  /** Programs that add a Z to any time write {@code +00:00Z}. */
  private static long offset(byte[] from, int start, int end) {
    boolean twice =
        end - start > 1
            && (from[end - 1] | 0x20) == 'z'
            && TimeOfDay.offset(from, start, end - 1) == 0;
    return twice ? 0 : TimeOfDay.offset(from, start, end);
  }

  /** Whether what {@link #afterDate} has read ends with an offset. */
  public static boolean hasOffset(byte[] from, int start, int end) {
    return start < end && TimeOfDay.clockEnd(from, start + 1, end) < end;
  }

  /** A time of day from 0:00 to 24:00, with no offset, as nanoseconds. */
  public static long time(byte[] from, int start, int end) {
    long clock = TimeOfDay.clock(from, start, end);
    return clock <= TimeOfDay.DAY ? clock : NONE;
  }
}
