package dev.joist.relational;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.joist.testing.Joist;
import dev.joist.testing.Joist.Result;
import dev.joist.testing.Joist.Runner;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.io.IntWritable;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** {@code sort} against a stable sort in memory, and the balance of its parts. */
class SortTest {
  private static final int MANY = 30_000;

  @TempDir Path folder;

  static Stream<Arguments> seeds() {
    return IntStream.range(0, 42)
        .mapToObj(seed -> Arguments.of(seed < 2 ? Runner.FLINK : Runner.DIRECT, seed));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void sortsStablyHoweverTheWorkIsCut(Runner runner, int seed) throws Exception {
    Random random = new Random(seed * 7919L);
    KeyType.Field a = KeyType.Field.random(random, "a", 0);
    KeyType.Field b = KeyType.Field.random(random, "b", 2);
    Rows table =
        Rows.generate(
            List.of("a", "row", "b"),
            random.nextInt(seed % 5 == 4 ? 4 : 200),
            row -> List.of(a.value(random), "" + row, b.value(random)));
    boolean composite = random.nextBoolean();
    boolean unique = seed % 3 == 0;

    Result result =
        runner.run(
            "sort",
            table.writeTo(folder.resolve("in.csv")),
            "--key",
            composite ? b + "," + a : a,
            "--partitions",
            1 + random.nextInt(9),
            "--split-bytes",
            100 + random.nextInt(2000),
            unique ? List.of("--unique") : List.of());

    List<List<String>> expected =
        KeyType.groups(table, composite ? b.order().thenComparing(a.order()) : a.order()).stream()
            .flatMap(group -> group.stream().limit(unique ? 1 : group.size()))
            .toList();
    assertThat(Rows.printedBy(result)).isEqualTo(new Rows(table.header(), expected));
    if (unique) {
      assertThat(result.err())
          .containsPattern("unique: +" + (table.rows().size() - expected.size()) + " duplicate");
    }
  }

  static Stream<Named<IntFunction<String>>> distributions() {
    return Stream.of(
        Named.of("one key between two others", row -> row == 7 ? "z" : row == 9 ? "a" : "m"),
        Named.of("half on one key", row -> row % 2 == 0 ? "5" : "" + row * 7919 % MANY),
        Named.of("sorted", "%06d"::formatted),
        Named.of("reversed", row -> "%06d".formatted(MANY - row)),
        Named.of("clustered", row -> "%02d-%06d".formatted(row / 500 * 37 % 60, row)),
        Named.of(
            "a long prefix", row -> "https://example.com/" + "a/".repeat(30) + row * 7919 % MANY),
        Named.of("all missing", row -> ""));
  }

  @ParameterizedTest
  @MethodSource("distributions")
  void partsAreEvenWhateverTheKeys(IntFunction<String> key) throws Exception {
    // Large enough to be probed, not read whole.
    Rows table =
        Rows.generate(
            List.of("k", "row"), MANY, row -> List.of(key.apply(row), "%080d".formatted(row)));

    Path output =
        Joins.dataset(
            "sort", table.writeTo(folder.resolve("in.csv")), "--key", "k:text", "--partitions", 4);

    assertThat(parts(output)).hasSize(4);
    assertThat(imbalance(output)).isLessThan(1.2);
    assertThat(Rows.printedBy(Joist.run("cat", output)).rows())
        .isEqualTo(table.rows().stream().sorted(Comparator.comparing(row -> row.get(0))).toList());
  }

  @Test
  void theSampleSeesTheSortKeyAndNotTheStoredOne() throws Exception {
    // As text, the values "v0" to "v29999" are in another order than their keys.
    Path input =
        ReducerOutput.sequenceFiles(
            folder.resolve("in"),
            List.of(IntStream.range(0, MANY).mapToObj(IntWritable::new).toList()));

    Path output = Joins.dataset("sort", input, "--key", "value", "--partitions", 4);

    assertThat(imbalance(output)).isLessThan(1.2);
    assertThat(Joist.run("cat", output).ok().lines())
        .hasSize(MANY)
        .startsWith("0\tv0", "1\tv1", "10\tv10")
        .endsWith("9999\tv9999");
  }

  @Test
  void fewerRowsThanPartitionsStillGiveEveryPart() throws Exception {
    Path output =
        Joins.dataset("sort", Joins.file(folder.resolve("in.txt"), "b", "a"), "--partitions", 8);

    assertThat(Joist.run("cat", output).ok().lines()).containsExactly("a", "b");
    assertThat(parts(output)).hasSize(8);
    assertThat(
            new ObjectMapper()
                .readTree(output.resolve("_manifest.json").toFile())
                .get("parts")
                .findValuesAsText("name"))
        .isEqualTo(parts(output).stream().map(part -> part.getFileName().toString()).toList());
  }

  @Test
  void negativeNumbersComeFirst() throws Exception {
    assertThat(
            Runner.DIRECT
                .run("sort", Joins.file(folder.resolve("in.txt"), "3", "-5", "200", "0"))
                .ok()
                .lines())
        .containsExactly("-5", "0", "3", "200");
  }

  private static List<Path> parts(Path dataset) throws IOException {
    try (Stream<Path> files = Files.list(dataset)) {
      return files
          .filter(file -> file.getFileName().toString().startsWith("part-"))
          .sorted()
          .toList();
    }
  }

  /** The size of the largest part, over the mean. */
  static double imbalance(Path dataset) throws IOException {
    LongSummaryStatistics sizes =
        parts(dataset).stream().mapToLong(part -> part.toFile().length()).summaryStatistics();
    return sizes.getMax() / sizes.getAverage();
  }
}
