package dev.joist.table;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.joist.UsageException;
import dev.joist.options.JobOptions;
import dev.joist.options.JoinStrategy;
import dev.joist.partition.Sizing;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the planner makes of a plan, for stated workers. No job runs. */
class PlanningTest {
  private static final Sizing SMALL = new Sizing(16 << 20, 2, 2);
  private static final Sizing LARGE = new Sizing(4L << 30, 2, 2);

  @TempDir static Path folder;

  /** Rows of about 200 bytes. */
  private static Table table(String name, int rows, IntUnaryOperator key) throws IOException {
    return Table.read(
        Files.writeString(
                folder.resolve(name + ".csv"),
                IntStream.range(0, rows)
                    .mapToObj(n -> key.applyAsInt(n) + "," + n + "," + "x".repeat(190))
                    .collect(joining("\n", "id,%1$s_n,%1$s_pad\n".formatted(name), "\n")))
            .toString());
  }

  private static String plan(Table table, Sizing workers) throws IOException {
    return String.join(
        "\n",
        table
            .write(folder.resolve("out").toString())
            .with(JobOptions.DEFAULT.withWorkers(workers))
            .explain());
  }

  private static int partitions(String plan) {
    Matcher count = Pattern.compile("(\\d+) range partition").matcher(plan);
    assertThat(count.find()).as(plan).isTrue();
    return Integer.parseInt(count.group(1));
  }

  @Test
  void aSortGetsMorePartitionsOnSmallerWorkers() throws IOException {
    Table sorted = table("a", 100_000, n -> n * 7919 % 100_000).sortBy("id");
    assertThat(partitions(plan(sorted, SMALL))).isGreaterThan(partitions(plan(sorted, LARGE)));
  }

  @Test
  void aSmallSideIsBroadcastAndTwoLargeOnesAreShuffled() throws IOException {
    Table large = table("b", 60_000, n -> n);
    assertThat(plan(large.join(table("c", 100, n -> n), On.on("id")), SMALL))
        .contains("strategy broadcast");
    assertThat(plan(large.join(table("d", 60_000, n -> n), On.on("id")), SMALL))
        .containsPattern("strategy (cogroup|tagged)");
  }

  @Test
  void filtersAndSelectionsShrinkASideUnlessTheNullsOfAnOuterJoinWouldPass() throws IOException {
    Table large = table("e", 60_000, n -> n);
    Table small = table("f", 20_000, n -> n);
    On broadcast = On.on("id").by(JoinStrategy.BROADCAST);
    Table joined = large.join(small, broadcast);
    String rare = "f_n like '%00'";
    assertThat(plan(joined.filter(rare), SMALL)).contains("strategy broadcast");
    assertThat(plan(joined.select("e_pad,f_n"), SMALL)).contains("strategy broadcast");
    Table left = large.join(small, broadcast.as(On.Type.LEFT));
    assertThat(plan(left.filter(rare), SMALL)).contains("strategy broadcast");
    for (Table tooLarge : List.of(joined, left.filter(rare + " or f_n is null"))) {
      assertThatThrownBy(() -> plan(tooLarge, SMALL)).hasMessageContaining("would take more than");
    }
  }

  @Test
  void aHotKeyIsSpread() throws IOException {
    On tagged = On.on("id").by(JoinStrategy.TAGGED);
    Table other = table("i", 1000, n -> n);
    assertThat(plan(table("j", 100_000, n -> n % 2 == 0 ? 5 : n).join(other, tagged), SMALL))
        .contains("hot key");
    assertThat(plan(table("k", 100_000, n -> n).join(other, tagged), SMALL))
        .doesNotContain("hot key");
  }

  @Test
  void aStrategyThatCannotDoTheJoinIsRefused() throws IOException {
    Table joined =
        table("l", 10, n -> n).join(table("m", 10, n -> n), On.on("id").by(JoinStrategy.BUCKET));
    assertThatThrownBy(() -> plan(joined, LARGE))
        .isInstanceOf(UsageException.class)
        .hasMessageContaining("bucket");
  }
}
