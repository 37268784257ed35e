package dev.joist.relational;

import static org.assertj.core.api.Assertions.assertThat;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import dev.joist.testing.Joist;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** A small table, read and written by a CSV library. The empty string is a missing value. */
record Rows(List<String> header, List<List<String>> rows) {
  /** From rows with commas between their fields, and no quotes; the first is the header. */
  static Rows of(String... lines) {
    return parse(String.join("\n", lines), ',');
  }

  static Rows generate(List<String> header, int count, IntFunction<List<String>> row) {
    return new Rows(header, IntStream.range(0, count).mapToObj(row).toList());
  }

  static Rows parse(String text, char delimiter) {
    List<List<String>> all = records(text, delimiter);
    return new Rows(all.get(0), all.subList(1, all.size()));
  }

  /** What a command that must succeed printed as CSV. */
  static Rows printedBy(Joist.Result result) {
    return parse(result.ok().out(), ',');
  }

  static List<List<String>> records(String text, char delimiter) {
    return CsvReader.builder().fieldSeparator(delimiter).ofCsvRecord(text).stream()
        .map(CsvRecord::getFields)
        .toList();
  }

  /** Writes TSV if the name says so, and otherwise CSV. */
  Path writeTo(Path file) throws IOException {
    try (CsvWriter writer =
        CsvWriter.builder()
            .fieldSeparator(file.toString().endsWith(".tsv") ? '\t' : ',')
            .lineDelimiter(LineDelimiter.LF)
            .build(file)) {
      writer.writeRecord(header);
      rows.forEach(writer::writeRecord);
    }
    return file;
  }

  /** In one fixed order, for results that promise none. */
  Rows sorted() {
    return new Rows(
        header, rows.stream().sorted(Comparator.comparing(row -> String.join("\0", row))).toList());
  }

  /** Asserts the same header and the same rows, in any order. */
  void assertSameAs(Rows expected, Object description) {
    assertThat(header).as("%s", description).isEqualTo(expected.header);
    assertThat(sorted().rows).as("%s", description).isEqualTo(expected.sorted().rows);
  }

  static <T> T pick(Random random, List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
