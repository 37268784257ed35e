package dev.joist.benchmark;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One line of a table: a tool, its job, and what the job must write.
 *
 * @param heap the JVM's {@code -Xmx}, or GNU sort's buffer
 * @param output the name of what it writes
 * @param words the job: see {@link Bench#run} for what each tool makes of them
 * @param table the Iceberg table of which each run changes an {@link IcebergCopy}, if any
 */
record Entrant(
    Tool tool,
    String label,
    String heap,
    String output,
    Lazy<List<String>> words,
    Lazy<Check> check,
    @Nullable Lazy<Path> table) {
  static final String DEFAULT_HEAP = "4g";
  static final String DEFAULT_OUTPUT = "output";

  /** A job of some words and then some inputs, which are made only if the job is run. */
  static Entrant of(
      Tool tool, String label, String words, List<Lazy<Path>> inputs, Lazy<Check> check) {
    return of(tool, label, () -> Bench.words(words, inputs), check);
  }

  static Entrant of(Tool tool, String label, Lazy<List<String>> words, Lazy<Check> check) {
    return new Entrant(tool, label, DEFAULT_HEAP, DEFAULT_OUTPUT, words, check, null);
  }

  Entrant withHeap(String size) {
    return new Entrant(tool, label, size, output, words, check, table);
  }

  Entrant changing(Lazy<Path> start) {
    return new Entrant(tool, label, heap, output, words, check, start);
  }

  /** Joist's job with one more option, whose value may have spaces. */
  Entrant withOption(String name, String value) {
    return new Entrant(
        tool,
        label,
        heap,
        output,
        () -> Stream.concat(words.get().stream(), Stream.of(name, value)).toList(),
        check,
        table);
  }

  /** Joist's job, with a TSV file in place of a dataset. */
  Entrant intoOneFile() {
    return new Entrant(tool, label + ", into one file", heap, output + ".tsv", words, check, table);
  }
}
