package dev.joist.source.infer;

import org.jspecify.annotations.Nullable;

/**
 * What a value of untyped text looks like.
 *
 * <p>A category with a stand-in is read by the same {@link Candidates} as that one value is, so its
 * values need not be tried one by one.
 */
enum ValueCategory {
  /** Anything that is none of the others. */
  WORD(Kind.OTHER, null),
  /** What people and programs write where they have no value. */
  NULL_WORD(Kind.NULL, null),
  WHOLE(Kind.NUMBER, "1"),
  FRACTION(Kind.NUMBER, "1.5"),
  /** A fraction whose point could also part the thousands. */
  THOUSANDTHS(Kind.NUMBER, "1.234"),
  BARE_POINT(Kind.NUMBER, "1."),
  INFINITY(Kind.NUMBER, "inf"),
  /** With grouped digits, a decimal comma, a currency or a unit. */
  SPELLED_NUMBER(Kind.NUMBER, null),
  ISO_DATE(Kind.DATE, "2021-03-04"),
  /** With a space before the time, and neither a fraction nor a zone. */
  ISO_SECONDS(Kind.DATE, "2021-03-04 10:00"),
  ISO_MOMENT(Kind.DATE, "2021-03-04T10:00Z"),
  ISO_NAMED_ZONE(Kind.DATE, "2021-03-04 10:00 EST"),
  SPELLED_DATE(Kind.DATE, null),
  /** A spelled date with a time. */
  SPELLED_MOMENT(Kind.DATE, null),
  /** Two digits for the hour, and nothing after the time. */
  CLOCK(Kind.TIME, "10:00"),
  OTHER_CLOCK(Kind.TIME, "8:00"),
  /** More hours than a day has. */
  DURATION(Kind.TIME, null);

  /** The values that have an order among themselves. */
  enum Kind {
    NUMBER,
    DATE,
    TIME,
    NULL,
    OTHER
  }

  final Kind kind;
  final @Nullable String standIn;

  ValueCategory(Kind kind, @Nullable String standIn) {
    this.kind = kind;
    this.standIn = standIn;
  }

  /** Whether it is a number, date or time that the plain spelling of its kind does not cover. */
  boolean isSpelled() {
    return switch (this) {
      case INFINITY, SPELLED_NUMBER, SPELLED_DATE, SPELLED_MOMENT, OTHER_CLOCK, DURATION -> true;
      default -> false;
    };
  }
}
