package dev.joist.source.infer;

import static dev.joist.Wording.mark;

import dev.joist.core.bytes.Slice;
import dev.joist.core.expression.Misfits;

/** What people and programs write where they have no value. */
final class NullWords {
  private NullWords() {}

  /** Whether text is a word such as {@code NA}, or only spaces, dashes, dots and question marks. */
  static boolean contains(Slice text) {
    byte[] from = text.array();
    int at = text.start();
    while (at < text.end() && isFiller(from[at])) {
      at++;
    }
    if (at == text.end()) {
      return true;
    }
    // Most words leave here, before anything is allocated.
    boolean likely = (from[at] | 0x20) == 'n' || from[at] == '#' || from[at] == '\\';
    return likely && Misfits.isNullWord(text);
  }

  private static boolean isFiller(byte value) {
    return value == ' ' || value == '-' || value == '.' || value == '?';
  }

  /** The option that makes a word a missing value. */
  static String option(String word) {
    return mark("--null ") + Slice.of(word).quoted();
  }
}
