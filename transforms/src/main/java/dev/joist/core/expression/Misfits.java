package dev.joist.core.expression;

import static dev.joist.Wording.mark;

import dev.joist.BadDataException;
import dev.joist.core.bytes.Slice;
import dev.joist.core.key.NumberSyntax;
import dev.joist.core.row.ColumnType;
import dev.joist.core.row.ColumnType.Plain;
import dev.joist.core.row.ExactNumber;
import dev.joist.core.row.IsoReader;
import dev.joist.core.row.Moment;
import java.util.Arrays;
import java.util.stream.Stream;

/** The errors for a value that is not what its use demands. */
public final class Misfits {
  private static final long[] NULL_WORDS =
      Stream.of("na", "n/a", "#n/a", "nan", "\\n", "null", "none", "nil")
          .map(Slice::of)
          .mapToLong(Misfits::folded)
          .sorted()
          .toArray();
  private static final int LONGEST_NULL_WORD = 4;

  /** What to do about $5 and its like, whose meaning only all rows of a column can tell. */
  static final String PLAIN_NUMBERS =
      "an expression reads plain numbers, so take the other signs out, as in replace(x, '$', '')::number";

  private Misfits() {}

  /** Whether text is a usual word for null, such as {@code NA}, in any letter case. */
  public static boolean isNullWord(Slice text) {
    return text.length() <= LONGEST_NULL_WORD && Arrays.binarySearch(NULL_WORDS, folded(text)) >= 0;
  }

  /**
   * A short word in lower case, as one number. A census asks this of every row, so it makes no
   * string.
   */
  private static long folded(Slice word) {
    long all = 1;
    for (int at = word.start(); at < word.end(); at++) {
      int next = word.array()[at] & 0xFF;
      all = all << Byte.SIZE | (next >= 'A' && next <= 'Z' ? Character.toLowerCase(next) : next);
    }
    return all;
  }

  static BadDataException of(Slice text, String column, ColumnType type) {
    String value = text.quoted() + (column.isEmpty() ? "" : " in column '" + column + "'");
    Kind kind = Kind.of(type);
    if (kind.isNumber() && NumberSyntax.isNumber(text)) {
      return new BadDataException(
          value
              + (type == Plain.NUMBER
                  ? " has over " + ExactNumber.MAX_DIGITS + " digits"
                  : " does not fit " + type));
    }
    boolean isDate = new IsoReader().readDateTime(text, new Moment());
    if (kind == Kind.MOMENT && isDate) {
      return new BadDataException(value + " does not fit " + type);
    }
    String problem =
        kind.isNumber()
            ? " is not a number"
            : kind == Kind.MOMENT ? " is not a date such as 2024-12-31" : " is not of type " + type;
    if (isNullWord(text)) {
      return new BadDataException(value + problem + nullAdvice(text));
    }
    if (kind.isNumber() && UntypedOrder.isOtherNumber(text)) {
      return new BadDataException(value + problem + "; " + PLAIN_NUMBERS);
    }
    String advice =
        kind == Kind.MOMENT
            ? "; strptime reads other spellings"
            : isDate && kind.isNumber() ? "; to compute with dates, cast them with ::date" : "";
    return new BadDataException(value + problem + advice);
  }

  static String nullAdvice(Slice text) {
    return isNullWord(text) ? mark("; if it means no value, say --null ") + text.quoted() : "";
  }

  static BadDataException overflow(ColumnType type) {
    return new BadDataException(
        type == Plain.NUMBER
            ? "overflow: the result has over " + ExactNumber.MAX_DIGITS + " digits"
            : "overflow: the result does not fit " + type);
  }

  static BadDataException divisionByZero() {
    return new BadDataException("division by zero; x / nullif(y, 0) gives null instead");
  }
}
