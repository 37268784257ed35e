package dev.joist.core.expression;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joist.core.bytes.ByteSink;
import dev.joist.core.bytes.Slice;
import dev.joist.core.bytes.Words;
import java.util.function.IntUnaryOperator;

/**
 * Characters in UTF-8 bytes. Places are those of the slice's array. Invalid bytes pass through
 * unchanged.
 */
final class Utf8 {
  private Utf8() {}

  private static boolean continues(byte value) {
    return (value & 0xC0) == 0x80;
  }

  /** Where the character at this place ends. */
  static int next(Slice text, int at) {
    int end = at + 1;
    while (end < text.end() && continues(text.array()[end])) {
      end++;
    }
    return end;
  }

  /** Where the character before this place starts. */
  static int previous(Slice text, int at) {
    int start = at - 1;
    while (start > text.start() && continues(text.array()[start])) {
      start--;
    }
    return start;
  }

  /** The place so many characters on, or the end. */
  static int skip(Slice text, int from, long characters) {
    int at = from;
    for (long left = characters; left > 0 && at < text.end(); left--) {
      at = next(text, at);
    }
    return at;
  }

  /** The number of characters before a place. */
  static int count(Slice text, int end) {
    int count = 0;
    for (int at = text.start(); at < end; at = next(text, at)) {
      count++;
    }
    return count;
  }

  static boolean hasAt(Slice text, int at, Slice part) {
    return at >= text.start()
        && part.length() <= text.end() - at
        && Words.equal(text.array(), at, part.array(), part.start(), part.length());
  }

  /** The first place of a part from a place on, or -1. */
  static int find(Slice text, int from, Slice part) {
    int length = part.length();
    int last = text.end() - length;
    if (length == 0) {
      return from <= last ? from : -1;
    }
    byte[] array = text.array();
    byte first = part.array()[part.start()];
    for (int at = from; at <= last; at++) {
      if (array[at] == first && (length == 1 || hasAt(text, at, part))) {
        return at;
      }
    }
    return -1;
  }

  /** Appends the text with each character replaced by one other, which for ASCII is ASCII. */
  static void map(Slice text, IntUnaryOperator function, ByteSink out) {
    for (int at = text.start(), end; at < text.end(); at = end) {
      if (text.array()[at] >= 0) {
        end = at + 1;
        out.write(function.applyAsInt(text.array()[at]));
        continue;
      }
      end = next(text, at);
      String character = new String(text.array(), at, end - at, UTF_8);
      if (character.indexOf('\uFFFD') >= 0) {
        out.write(text.array(), at, end - at);
      } else {
        out.write(
            Character.toString(function.applyAsInt(character.codePointAt(0))).getBytes(UTF_8));
      }
    }
  }
}
