package dev.joist.format.parquet;

import dev.joist.core.bytes.ByteSink;
import org.jspecify.annotations.Nullable;

/**
 * Some of a leaf's entries, on their way from a page or to one. An entry is two levels and, if the
 * definition level is the leaf's own, a value.
 */
final class Entries {
  final Values values = new Values();

  /** It may be empty if every entry has a value. */
  final IntList definitions = new IntList();

  /** Empty unless the leaf repeats. */
  final IntList repetitions = new IntList();

  /** If they were read with a {@link #dictionary}, these stand for the words of the values. */
  final IntList ids = new IntList();

  /** Where values lie that had to be rewritten as they were read. */
  final ByteSink rewritten = new ByteSink(0);

  /** It never changes: each chunk has its own. */
  @Nullable Values dictionary;

  /** Starts anew, with values in this array. */
  void clear(byte[] array) {
    values.array = array;
    values.count = 0;
    definitions.size = 0;
    repetitions.size = 0;
    ids.size = 0;
    dictionary = null;
  }

  int count() {
    return Math.max(values.count, definitions.size);
  }

  /** Replaces ids by their values. */
  void lookUp() {
    if (dictionary != null) {
      long[] words = values.reserve(ids.size);
      for (int i = 0; i < ids.size; i++) {
        words[i] = dictionary.words[ids.array[i]];
      }
      values.array = dictionary.array;
      dictionary = null;
    }
  }

  /** Lets go of the page that they came from. */
  void free() {
    clear(new byte[0]);
    values.words = new long[0];
    rewritten.free();
  }
}
