package dev.joist.relational;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.joist.testing.Joist;
import dev.joist.testing.Joist.Result;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What {@code auto} picks and why, and what a forced strategy refuses. */
class StrategyChoiceTest {
  @TempDir Path folder;

  private Path table(String name, int rows) throws IOException {
    return Rows.generate(List.of("k", "v"), rows, row -> List.of("" + row, "value " + row))
        .writeTo(folder.resolve(name));
  }

  /** So many rows of a kilobyte, all with one key, which take next to nothing once compressed. */
  private Path compressed(String name, int rows) throws IOException {
    Path file = folder.resolve(name);
    try (Writer out =
        new BufferedWriter(
            new OutputStreamWriter(new GZIPOutputStream(Files.newOutputStream(file)), UTF_8))) {
      out.write("k,v\n");
      String row = "1," + "x".repeat(1000) + "\n";
      for (int i = 0; i < rows; i++) {
        out.write(row);
      }
    }
    return file;
  }

  private static String plan(Path left, Path right, Object... options) {
    return Joist.run("join", left, right, "--on", "k", "--explain", options).ok().out();
  }

  @Test
  void aSmallInputIsBroadcastOnEitherSide() throws Exception {
    Path large = table("large.csv", 5000);
    Path small = table("small.csv", 50);

    assertThat(plan(large, small)).contains("strategy broadcast", "small.csv takes about");
    assertThat(plan(small, large, "--type", "left"))
        .contains("strategy broadcast", "small.csv takes about");
  }

  @Test
  void inputsOfOneSizeAreCogrouped() throws Exception {
    assertThat(plan(table("a.csv", 5000), table("b.csv", 4000)))
        .contains("strategy cogroup", "fit in memory");
  }

  @Test
  void sizesAreThoseAfterWhere() throws Exception {
    assertThat(plan(table("a.csv", 5000), table("b.csv", 5000), "--for", 1, "--where", "k < 9"))
        .contains("strategy broadcast", "a.csv takes about");
  }

  @Test
  void sizesAreDecodedSizes() throws Exception {
    Path compressed = compressed("a.csv.gz", 10_000);
    Path plain = table("b.csv", 10_000);
    assertThat(Files.size(compressed)).isLessThan(Files.size(plain) / 3);

    assertThat(plan(compressed, plain)).contains("strategy broadcast", "b.csv takes about");
  }

  @Test
  void bucketsAreMergedWhereTheyHaveTheJoinsKey() throws Exception {
    Path file = table("a.csv", 5000);
    Path byKey = Joins.dataset("bucket", file, "--key", "k", "--buckets", 64);
    Path byValue = Joins.dataset("bucket", file, "--key", "v");

    assertThat(plan(byKey, byKey)).contains("strategy bucket", "nothing is shuffled");
    assertThat(plan(byKey, file)).contains("strategy bucket", "a.csv is shuffled");
    assertThat(plan(byKey, table("small.csv", 50))).contains("strategy broadcast");
    assertThat(plan(byValue, file))
        .contains("strategy cogroup", "is keyed by v, which is not the key");
    assertThat(plan(byKey, byKey, "--partitions", 3))
        .contains("strategy cogroup", "3 hash partitions");
  }

  @Test
  void explainRunsNoPassOfAChain() throws Exception {
    Path file = table("a.csv", 10);
    Path output = folder.resolve("out");

    Result result =
        Joist.run(
            "join",
            file,
            file,
            table("c.csv", 10),
            "--on",
            "k",
            "--on",
            "v_2=v",
            "--explain",
            "-o",
            output);

    assertThat(result.ok().out()).contains("strategy", "Job 2: write", "c.csv");
    assertThat(output).doesNotExist();
  }

  @Test
  void aStrategyThatDoesNotApplyIsRefused() throws Exception {
    Path file = table("a.csv", 10);
    List<Object> call = List.of("join", file, file, "--on", "k", "-o", folder.resolve("out"));

    Joist.run(call, "--strategy", "bucket")
        .fails(2, "--strategy bucket cannot", "a.csv is neither a bucketed");
    Joist.run(call, "--strategy", "broadcast", "--partitions", 2).fails(2, "not from --partitions");
    assertThat(folder.toFile().list()).containsExactly("a.csv");
  }

  @Test
  void whatWouldNotFitTheHeapIsNeverPlanned() throws Exception {
    Path file = compressed("a.csv.gz", 100_000);

    assertThat(inSmallHeap(file, "--explain").ok().out())
        .contains("strategy tagged", "large on more than one side");
    inSmallHeap(file, "--strategy", "broadcast").fails(2, "a.csv.gz would take more than");
    inSmallHeap(file, "--strategy", "cogroup").fails(2, "would not fit the heap");
  }

  private Result inSmallHeap(Path file, Object... options) throws Exception {
    return Joist.finish(
        Joist.process("128m", folder.resolve("tmp"), "join", file, file, "--on", "k", options));
  }
}
