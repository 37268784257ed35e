package dev.joist.source.infer;

import dev.joist.core.bytes.ByteSink;
import dev.joist.core.bytes.Slice;
import dev.joist.core.key.DateParser;
import dev.joist.core.key.KeyParser;
import dev.joist.core.key.ValueParser;
import dev.joist.schema.FormattedNumber;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The spellings that a column may turn out to have. A set of them is a {@code long}, with a bit for
 * each; of two that give all values the same meaning, the earlier is preferred.
 */
final class Candidates {
  static final int POINT = 0;

  private static final List<KeyParser> NUMBERS =
      List.of(FormattedNumber.POINT, FormattedNumber.COMMA, ValueParser.NUMBER_OR_INFINITY);
  private static final List<String> DAYS =
      List.of(
          "d/M/yyyy",
          "M/d/yyyy",
          "d-M-yyyy",
          "M-d-yyyy",
          "d.M.yyyy",
          "yyyy/M/d",
          "yyyy-M-d",
          "d MMM yyyy",
          "d MMMM yyyy",
          "d-MMM-yyyy",
          "MMM d[,] yyyy",
          "MMMM d[,] yyyy",
          "d/M/yy",
          "M/d/yy",
          "d.M.yy",
          "d-MMM-yy",
          "d MMM yy");
  private static final String ANY_TIME = "[ H:mm[:ss]]";
  private static final List<String> PATTERNS =
      Stream.of(ANY_TIME, " h:mm[:ss] a")
          .flatMap(time -> DAYS.stream().map(day -> day + time))
          .toList();
  private static final int TIME = NUMBERS.size();
  private static final int ISO = TIME + 1;
  private static final int SIZE = ISO + 1 + PATTERNS.size();

  /** Built when a column first holds a spelled date, since that takes a while. */
  private static final class Dates {
    static final List<DateParser> PARSERS =
        PATTERNS.stream().map(pattern -> DateParser.of(pattern).asStored()).toList();
  }

  private Candidates() {}

  static long of(ValueCategory.Kind kind) {
    return switch (kind) {
      case NUMBER -> (1L << TIME) - 1;
      case TIME -> 1L << TIME;
      case DATE -> (1L << SIZE) - (1L << ISO);
      case NULL, OTHER -> 0;
    };
  }

  /** Those that a key of a type may adopt. */
  static long of(KeyParser type) {
    if (type == ValueParser.UNTYPED) {
      return (1L << SIZE) - 1;
    }
    // No sum can take an infinity.
    return type == ValueParser.NUMBER
        ? of(ValueCategory.Kind.NUMBER) & ~(1L << NUMBERS.indexOf(ValueParser.NUMBER_OR_INFINITY))
        : type.word().equals("date") ? of(ValueCategory.Kind.DATE) : 0;
  }

  static int[] members(long set) {
    return BitSet.valueOf(new long[] {set}).stream().toArray();
  }

  /** The key bytes that a candidate gives a value; null if it does not read it. Any year fits. */
  static byte @Nullable [] meaning(int candidate, Slice text) {
    ByteSink out = new ByteSink();
    KeyParser parser =
        candidate <= ISO ? withTime(candidate) : Dates.PARSERS.get(candidate - ISO - 1);
    return parser.parse(text, out) ? out.toArray() : null;
  }

  /** Those of a set that read a value. */
  static long thatRead(long set, Slice text) {
    return Arrays.stream(members(set))
        .filter(candidate -> meaning(candidate, text) != null)
        .mapToLong(candidate -> 1L << candidate)
        .sum();
  }

  /** A candidate as the type of a column in which some date has a time. */
  static KeyParser withTime(int candidate) {
    return candidate < TIME
        ? NUMBERS.get(candidate)
        : candidate == TIME
            ? ValueParser.TIME
            : candidate == ISO
                ? DateParser.iso()
                : DateParser.of(PATTERNS.get(candidate - ISO - 1));
  }

  /** The same where none has. */
  static KeyParser withoutTime(int candidate) {
    return candidate <= ISO
        ? withTime(candidate)
        : DateParser.of(PATTERNS.get(candidate - ISO - 1).replace(ANY_TIME, ""));
  }

  static boolean lacksCentury(int candidate) {
    return candidate > ISO && !PATTERNS.get(candidate - ISO - 1).contains("yyyy");
  }
}
