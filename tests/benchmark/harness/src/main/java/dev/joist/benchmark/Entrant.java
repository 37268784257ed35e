package dev.joist.benchmark;

import java.nio.file.Path;
import java.util.List;

/**
 * One line of a table: a tool, its job, and what the job must write.
 *
 * @param heap the JVM's {@code -Xmx}, or GNU sort's buffer
 * @param words the job: see {@link Bench#run} for what each tool makes of them
 */
record Entrant(Tool tool, String label, String heap, Lazy<List<String>> words, Lazy<Check> check) {
  static final String DEFAULT_HEAP = "4g";

  /** A job of some words and then some inputs, which are made only if the job is run. */
  static Entrant of(
      Tool tool, String label, String words, List<Lazy<Path>> inputs, Lazy<Check> check) {
    return new Entrant(tool, label, DEFAULT_HEAP, () -> Bench.words(words, inputs), check);
  }

  Entrant withHeap(String size) {
    return new Entrant(tool, label, size, words, check);
  }
}
