package dev.joist.relational;

import static org.assertj.core.api.Assertions.assertThat;

import dev.joist.testing.Joist;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * One key with four times as many bytes as the heap. With {@code -Djoist.fullSize=true} it has 2
 * GB, and the heap 512 MB.
 */
class HugeKeyTest {
  private static final boolean FULL_SIZE = Boolean.getBoolean("joist.fullSize");
  private static final String HEAP = FULL_SIZE ? "512m" : "128m";
  private static final int ROWS = FULL_SIZE ? 2_100_000 : 540_000;
  private static final String PADDING = "x".repeat(1000);

  @TempDir static Path inputs;
  private static Path huge;
  private static Path small;

  @TempDir Path folder;

  /** The column n holds each number below {@link #ROWS} once, out of order. */
  @BeforeAll
  static void writeInputs() throws IOException {
    huge = inputs.resolve("huge.csv");
    try (Writer out = Files.newBufferedWriter(huge)) {
      out.write("k,n,padding\n");
      for (long row = 0; row < ROWS; row++) {
        out.write("hot," + row * 7919 % ROWS + "," + PADDING + "\n");
      }
    }
    small = Joins.file(inputs.resolve("small.csv"), "k,v", "hot,a", "cold,b");
  }

  /** The column n of each row of the result, all of which must match the pattern round it. */
  private int[] run(String before, String after, Object... call) throws Exception {
    Path output = folder.resolve("out.csv");
    Path temporary = folder.resolve("tmp");
    Joist.finish(Joist.process(HEAP, temporary, call, "-o", output)).ok();

    assertThat(temporary).isEmptyDirectory();
    try (BufferedReader in = Files.newBufferedReader(output)) {
      return in.lines()
          .skip(1)
          .mapToInt(
              line ->
                  line.startsWith(before) && line.endsWith(after)
                      ? Integer.parseInt(line, before.length(), line.length() - after.length(), 10)
                      : -1)
          .toArray();
    }
  }

  private static void assertCountsUp(int[] numbers) {
    assertThat(Arrays.mismatch(numbers, IntStream.range(0, ROWS).toArray()))
        .as("the first wrong row")
        .isEqualTo(-1);
  }

  private static void assertHasEachRowOnce(int[] numbers) {
    Arrays.sort(numbers);
    assertCountsUp(numbers);
  }

  @Test
  void joinsOnTheLeft() throws Exception {
    assertHasEachRowOnce(run("hot,", "," + PADDING + ",a", "join", huge, small, "--on", "k"));
  }

  @Test
  void joinsOnTheRight() throws Exception {
    assertHasEachRowOnce(run("hot,a,", "," + PADDING, "join", small, huge, "--on", "k"));
  }

  @Test
  void joinsThroughAShuffle() throws Exception {
    assertHasEachRowOnce(
        run("hot,a,", "," + PADDING, "join", small, huge, "--on", "k", "--strategy", "tagged"));
  }

  @Test
  void filtersItself() throws Exception {
    assertHasEachRowOnce(
        run("hot,", "," + PADDING, "join", huge, huge, "--on", "k", "--type", "semi"));
  }

  @Test
  void isOrderedAsOneGroup() throws Exception {
    assertCountsUp(run("hot,", "," + PADDING, "group", huge, "--by", "k", "--order", "n"));
  }

  @Test
  void passesThroughAWindow() throws Exception {
    int[] numbers =
        run(
            "hot,",
            "",
            "group",
            huge,
            "--by",
            "k",
            "--order",
            "n:int",
            "--window",
            "before = lag(n), after = lead(padding), place = row_number()",
            "--window",
            "rest = count(*) over () - place, near = sum(n) over (range between 2 preceding and 1 preceding)",
            "--window",
            "least = min(n + 1000000000 || padding) over (rows 200000 preceding)",
            "--having",
            "rest = %d - n and (n < 2 or near = 2 * n - 3)".formatted(ROWS - 1),
            "--having",
            "least = greatest(n - 200000, 0) + 1000000000 || padding",
            "--having",
            "coalesce(before, -1) = n - 1 and place = n + 1 and (after = padding or place = %d)"
                .formatted(ROWS),
            "--select",
            "k,n");
    assertCountsUp(numbers);
  }

  @Test
  void hasQuantilesAndDistinctValues() throws Exception {
    assertThat(
            run(
                "hot,",
                ".5,%d.75,%d".formatted(ROWS / 4 - 1, ROWS),
                "group",
                huge,
                "--by",
                "k",
                "--agg",
                "median(n), quantile_cont(n, 0.25), count(distinct padding || n)"))
        .containsExactly(ROWS / 2 - 1);
  }

  @Test
  void isTooMuchToCollect() throws Exception {
    Joist.finish(
            Joist.process(
                HEAP,
                folder.resolve("tmp"),
                "group",
                huge,
                "--by",
                "k",
                "--agg",
                "all = list(padding)"))
        .fails(1, "column 'all' would collect over 16 MiB");
  }

  @Test
  void joinsAsOfItself() throws Exception {
    assertHasEachRowOnce(
        run(
            "hot,",
            "," + PADDING,
            "join",
            huge,
            huge,
            "--on",
            "k",
            "--asof",
            "n >= m",
            "--add",
            "same = other",
            "--filter",
            "n = m",
            "--select",
            "k,n,same",
            "--for",
            2,
            "--add",
            "m = n",
            "--add",
            "other = padding"));
  }
}
