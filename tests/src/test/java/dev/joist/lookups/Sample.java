package dev.joist.lookups;

import static java.util.stream.Collectors.joining;

import dev.joist.core.row.Row;
import dev.joist.format.Range;
import dev.joist.format.RowReader;
import dev.joist.options.Input;
import dev.joist.schema.Schema;
import dev.joist.source.files.TableOpener;
import dev.joist.source.read.FileTable;
import dev.joist.source.read.TableFile;
import dev.joist.storage.Storage;
import dev.joist.testing.Joist;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A seeded table with a hot key, missing values and awkward text, and a full read of any input. */
final class Sample {
  static final List<String> COLUMNS = List.of("id", "n", "s", "u", "pad");
  static final List<String> TEXTS =
      List.of(
          "a",
          "a b",
          "a,b",
          "a/b",
          "ab",
          "a\"b",
          "a+b",
          "100%",
          "a;b",
          "a?b#c",
          "a//b/",
          "a\\b",
          "line\nbreak",
          "\u00e9",
          "\u6771\u4eac",
          "\ud83d\ude00",
          "\uff5e",
          "-x",
          "..",
          "");
  static final List<String> UNTYPED =
      List.of("7", "007", "7.0", "1.5", "1.50", "01.5", "-3", "10", "9", "apple", "Zoo", "");

  private Sample() {}

  /** A third of the rows have n = 42. */
  static Path write(Path file, int rows, long seed) throws IOException {
    Random random = new Random(seed);
    StringBuilder text = new StringBuilder(String.join(",", COLUMNS) + "\n");
    for (int id = 0; id < rows; id++) {
      int kind = random.nextInt(30);
      String n =
          kind == 0 ? "" : kind <= 10 ? "42" : Integer.toString(2 * random.nextInt(-200, 200));
      List<String> row =
          List.of(
              Integer.toString(id),
              n,
              TEXTS.get(random.nextInt(TEXTS.size())),
              UNTYPED.get(random.nextInt(UNTYPED.size())),
              "p".repeat(random.nextInt(400)));
      text.append(csv(row)).append('\n');
    }
    return Files.writeString(file, text);
  }

  static String csv(List<String> values) {
    return values.stream()
        .map(value -> value.matches("[^,\"\n]*") ? value : '"' + value.replace("\"", "\"\"") + '"')
        .collect(joining(","));
  }

  /** Runs a job, given as words with spaces between them, and returns its output. */
  static Path job(String words, Path input, Path output) {
    Joist.run(words.split(" "), input, "-o", output, "--runner", "direct", "--quiet").ok();
    return output;
  }

  static List<List<String>> readAll(Path input) throws IOException {
    Storage storage = Storage.of(Map.of());
    FileTable table = TableOpener.open(storage, List.of(Input.of(input.toString())));
    List<List<String>> all = new ArrayList<>();
    for (TableFile file : table.files()) {
      try (RowReader rows = file.data().read(storage, new Range(0, file.data().length()))) {
        while (rows.next()) {
          all.add(values(rows.row(), table.schema()));
        }
      }
    }
    return all;
  }

  static List<String> values(Row row, Schema schema) {
    return IntStream.range(0, schema.columns().size())
        .mapToObj(i -> row.text(i).toString())
        .toList();
  }

  static Path copy(Path from, Path to) throws IOException {
    try (Stream<Path> entries = Files.walk(from)) {
      for (Path entry : entries.toList()) {
        Files.copy(entry, to.resolve(from.relativize(entry).toString()));
      }
    }
    return to;
  }

  static void flipByte(Path file, long offset) throws IOException {
    byte[] bytes = Files.readAllBytes(file);
    bytes[(int) offset] ^= 1;
    Files.write(file, bytes);
  }
}
