package dev.joist.core.key;

import dev.joist.core.bytes.ByteSink;
import dev.joist.core.bytes.Slice;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.LocalDate;
import java.time.LocalTime;

/** Reads the fields of an encoded key back, one after another. */
public final class KeyReader {
  private static final int MAX_PLAIN_SCALE = 40;

  /** In base 100. The sum of two such numbers fits a long. */
  private static final int LONG_DIGITS = 9;

  private final ByteSink unescaped = new ByteSink();
  private byte[] key = new byte[0];
  private int at;
  private int end;
  private int inversion;

  /** Starts on a key, ascending. */
  public KeyReader reset(Slice encoded) {
    key = encoded.array();
    at = encoded.start();
    end = encoded.end();
    inversion = 0;
    return this;
  }

  /** Says that the fields from here on descend. */
  public KeyReader descending() {
    inversion = 0xFF;
    return this;
  }

  /** Says that the fields from here on ascend. */
  public KeyReader ascending() {
    inversion = 0;
    return this;
  }

  public boolean hasMore() {
    return at < end;
  }

  /** Passes over the next field if it is missing, and says whether it was. */
  public boolean skipMissing() {
    boolean missing = KeyEncoding.isMissing(key, at);
    if (missing) {
      at++;
    }
    return missing;
  }

  /** Whether the next field is text or bytes. */
  public boolean atBytes() {
    return peek() == KeyEncoding.TEXT;
  }

  /** Whether the next field is a double. */
  public boolean atDouble() {
    return peek() == KeyEncoding.DOUBLE;
  }

  /** A field of text or bytes, valid until the next read. */
  public Slice readBytes() {
    unescaped.clear();
    at++;
    for (int value = next(); value != 0; value = next()) {
      unescaped.write(value == 1 ? next() - 1 : value);
    }
    return unescaped.slice();
  }

  /**
   * A number field that holds a whole number.
   *
   * @throws ArithmeticException if it has a fraction, or does not fit a long
   */
  public long readLong() {
    int exponent = peek() - NumberEncoding.UNIT;
    if (exponent < 1 || exponent > LONG_DIGITS) {
      return readDecimal().longValueExact();
    }
    at++;
    long value = 0;
    int digit = 1;
    for (int i = 0; i < exponent; i++) {
      digit = (digit & 1) == 1 ? next() : 0;
      value = 100 * value + digit / 2;
    }
    if ((digit & 1) == 1) {
      throw new ArithmeticException("The key is not a whole number");
    }
    return value;
  }

  /** Whether a number is positive, whole and short, and so can be read with no allocation. */
  static boolean isNatural(Slice number, int inversion) {
    int digits = ((number.array()[number.start()] & 0xFF) ^ inversion) - NumberEncoding.UNIT;
    for (int i = 1; i <= digits && digits <= LONG_DIGITS; i++) {
      if (((number.array()[number.start() + i] ^ inversion) & 1) == 0) {
        return true;
      }
    }
    return false;
  }

  BigDecimal readDecimal() {
    int header = next();
    if (header == NumberEncoding.ZERO) {
      return BigDecimal.ZERO;
    }
    int flip = header < NumberEncoding.ZERO ? 0xFF : 0;
    header = flip == 0 ? header : 2 * NumberEncoding.ZERO - header;
    int exponent = header - NumberEncoding.UNIT;
    if (header == NumberEncoding.TINY || header == NumberEncoding.HUGE) {
      exponent = 0;
      for (int i = 0; i < Integer.BYTES; i++) {
        exponent = exponent << 8 | (next() ^ flip);
      }
      exponent ^= Integer.MIN_VALUE;
    }
    StringBuilder digits = new StringBuilder();
    int digit;
    do {
      digit = next() ^ flip;
      digits.append(digit / 20).append(digit / 2 % 10);
    } while ((digit & 1) == 1);
    BigDecimal value =
        new BigDecimal(new BigInteger(digits.toString()), digits.length() - 2 * exponent);
    return (flip == 0 ? value : value.negate()).stripTrailingZeros();
  }

  public double readDouble() {
    at++;
    long bits = nextLong();
    return Double.longBitsToDouble(bits ^ ((~bits >> 63) | Long.MIN_VALUE));
  }

  /** The next field, which {@code parser} wrote, as text; the empty string if it is missing. */
  public String readText(KeyParser parser) {
    if (skipMissing()) {
      return "";
    }
    return switch (peek()) {
      case KeyEncoding.TEXT -> readBytes().toString();
      case KeyEncoding.DOUBLE -> Double.toString(readDouble());
      case KeyEncoding.TIME -> parser == ValueParser.TIME ? readTimeOfDay() : readTime();
      case KeyEncoding.ADDRESS -> readAddress();
      case KeyEncoding.BELOW_NUMBERS, KeyEncoding.ABOVE_NUMBERS ->
          next() == KeyEncoding.BELOW_NUMBERS ? "-Infinity" : "Infinity";
      default -> readNumber(parser);
    };
  }

  private String readNumber(KeyParser parser) {
    BigDecimal value = readDecimal();
    boolean untyped = parser == ValueParser.UNTYPED;
    if (untyped && next() != ValueParser.PLAIN_SPELLING) {
      return readBytes().toString();
    }
    return untyped || Math.abs(value.scale()) <= MAX_PLAIN_SCALE
        ? value.toPlainString()
        : value.toString();
  }

  private String readTime() {
    at++;
    LocalDate date = LocalDate.ofEpochDay(readLong());
    long nanos = readLong();
    return nanos == 0 ? date.toString() : date.atTime(LocalTime.ofNanoOfDay(nanos)).toString();
  }

  private String readTimeOfDay() {
    at++;
    return TimeOfDay.toText(readLong() * TimeOfDay.DAY + readLong());
  }

  private String readAddress() {
    at++;
    return IpAddress.toText(nextLong(), nextLong());
  }

  private long nextLong() {
    long bits = 0;
    for (int i = 0; i < Long.BYTES; i++) {
      bits = bits << 8 | next();
    }
    return bits;
  }

  private int peek() {
    return (key[at] & 0xFF) ^ inversion;
  }

  private int next() {
    return (key[at++] & 0xFF) ^ inversion;
  }
}
