package dev.joist.core.expression;

import dev.joist.BadDataException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Refuses the patterns that RE2/J cannot compile in bounded time and memory. It writes out counted
 * repeats, however deeply they are nested. And it never ends on a few Cyrillic letters whose case
 * it is to ignore, since Java knows them and its own tables do not.
 */
final class PatternLimits {
  /** The most characters and operators in a pattern, once its counted repeats are written out. */
  static final int MAX_SIZE = 5_000;

  private static final int FIRST_UNFOLDABLE = 0x1C80;
  private static final int LAST_UNFOLDABLE = 0x1C88;
  private static final int NO_CHARACTER = -1;
  private static final Pattern IGNORES_CASE = Pattern.compile("\\(\\?[msU]*i");
  private static final Pattern FLAGS = Pattern.compile("\\(\\?[-imsU]*\\)");
  private static final Pattern REPEAT = Pattern.compile("\\{(\\d{1,4})(?:,(\\d{1,4})?)?}");
  private static final Pattern NAMED_CLASS = Pattern.compile("\\[:\\^?[a-z]+:]");
  private static final Pattern ESCAPE =
      Pattern.compile("(?s)\\\\(?:x\\{0*(\\p{XDigit}{1,6})}|([pP](?:\\{[^}]*}|.)|[dDsSwW])|.)");

  private final String pattern;
  private final boolean ignoresCase;
  private int at;

  private PatternLimits(String pattern) {
    this.pattern = pattern;
    this.ignoresCase = IGNORES_CASE.matcher(pattern).find();
  }

  /** A mistake in the syntax passes, since RE2/J words it. */
  static void check(String pattern) {
    checkSize(pattern.length());
    new PatternLimits(pattern).scan();
  }

  private void scan() {
    Deque<Integer> groupStarts = new ArrayDeque<>();
    int size = 0;
    int last = 0;
    while (at < pattern.length()) {
      Matcher repeat = take(REPEAT);
      if (repeat != null) {
        int times = Integer.parseInt(repeat.group(repeat.group(2) == null ? 1 : 2));
        int more = last * Math.max(0, times - 1);
        size += more;
        last += more;
      } else if (take(FLAGS) != null) {
        // A repeat after flags applies to what is before them.
        size++;
      } else if (take("(")) {
        groupStarts.push(size++);
      } else if (take(")")) {
        last = groupStarts.isEmpty() ? 1 : size - groupStarts.pop();
      } else if (take("*") || take("+") || take("?")) {
        size++;
        last++;
      } else {
        int own = atom();
        size += own;
        last = own == 0 ? last : 1;
      }
      checkSize(size);
    }
  }

  /** Passes a character, a class or quoted text, and returns its size. */
  private int atom() {
    if (take("\\Q")) {
      int count = 0;
      for (; at < pattern.length() && !take("\\E"); count++) {
        checkCase(pattern.charAt(at), pattern.charAt(at++));
      }
      return count;
    }
    if (take("[")) {
      take("^");
      do {
        int low = take(NAMED_CLASS) == null ? character() : NO_CHARACTER;
        boolean isRange = low != NO_CHARACTER && !pattern.startsWith("-]", at) && take("-");
        checkCase(low, isRange ? character() : low);
      } while (at < pattern.length() && !take("]"));
    } else {
      int only = character();
      checkCase(only, only);
    }
    return 1;
  }

  /** Passes a character or an escape. Any short escape of one character counts as a backslash. */
  private int character() {
    Matcher escape = take(ESCAPE);
    if (escape != null) {
      return escape.group(1) != null
          ? Integer.parseInt(escape.group(1), 16)
          : escape.group(2) != null ? NO_CHARACTER : Math.max('\\', escape.group().codePointAt(1));
    }
    if (at == pattern.length()) {
      return NO_CHARACTER;
    }
    int character = pattern.codePointAt(at);
    at += Character.charCount(character);
    return character;
  }

  private boolean take(String text) {
    boolean found = pattern.startsWith(text, at);
    at += found ? text.length() : 0;
    return found;
  }

  private @Nullable Matcher take(Pattern syntax) {
    Matcher matcher = syntax.matcher(pattern).region(at, pattern.length());
    if (!matcher.lookingAt()) {
      return null;
    }
    at = matcher.end();
    return matcher;
  }

  private void checkCase(int low, int high) {
    if (ignoresCase && low <= LAST_UNFOLDABLE && high >= FIRST_UNFOLDABLE) {
      throw new BadDataException(
          "a pattern with (?i) cannot have the letters U+1C80 to U+1C88, even within a range");
    }
  }

  private static void checkSize(int size) {
    if (size > MAX_SIZE) {
      throw new BadDataException(
          "a pattern may have " + MAX_SIZE + " characters, once its repeats are written out");
    }
  }
}
