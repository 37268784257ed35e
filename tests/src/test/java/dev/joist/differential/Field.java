package dev.joist.differential;

import java.util.List;

/**
 * A column of a {@link Query}.
 *
 * @param typed whether Joist surely holds it in the type of its kind, and not as text
 */
record Field(String name, Kind kind, boolean typed) {
  /** What a column holds, as far as that decides what a valid plan may do with it. */
  enum Kind {
    INTEGER,
    DECIMAL,
    /** Multiples of a quarter, whose sums are exact in any order; and -0.0 and NaN. */
    DOUBLE,
    WORD,
    DAY,
    /** Local timestamps, around the hours in which the clocks of Oslo change. */
    TIME,
    /** A quotient. The engines differ in its last digits, so it is only carried along. */
    INEXACT;

    static final List<Kind> NUMBERS = List.of(INTEGER, DECIMAL, DOUBLE);
    static final List<Kind> EXACT = List.of(INTEGER, DECIMAL, DOUBLE, WORD, DAY, TIME);

    /** The kinds whose equal values have the same text. */
    static final List<Kind> ONE_SPELLING = List.of(INTEGER, WORD, DAY);
  }

  Field named(String other) {
    return new Field(other, kind, typed);
  }
}
