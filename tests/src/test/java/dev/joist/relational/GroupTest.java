package dev.joist.relational;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.contentOf;

import dev.joist.Limits;
import dev.joist.testing.Joist;
import dev.joist.testing.Joist.Result;
import dev.joist.testing.Joist.Runner;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.io.IntWritable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** {@code group} against groups made in memory. */
class GroupTest {
  private static final List<String> AMOUNTS =
      List.of("", "1", "-2.50", "0.1", "+3", "1e2", "9223372036854775807");

  @TempDir Path folder;

  static Stream<Arguments> seeds() {
    return IntStream.range(0, 44)
        .mapToObj(seed -> Arguments.of(seed < 4 ? Runner.FLINK : Runner.DIRECT, seed));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void ordersCutsAndSumsUpEachGroup(Runner runner, int seed) throws Exception {
    Random random = new Random(seed * 7919L);
    KeyType.Field by = KeyType.Field.random(random, "g", 0);
    KeyType.Field order = KeyType.Field.random(random, "o", 1);
    KeyType.Field x = KeyType.Field.random(random, "x", 2);
    Rows table =
        Rows.generate(
            List.of("g", "o", "x", "amount", "row"),
            random.nextInt(seed % 7 == 6 ? 3 : 200),
            row ->
                List.of(
                    by.value(random),
                    order.value(random),
                    x.value(random),
                    Rows.pick(random, AMOUNTS),
                    "" + row));
    boolean ordered = random.nextInt(4) > 0;
    int first = seed % 2 == 0 ? 1 + random.nextInt(5) : Integer.MAX_VALUE;
    boolean summed = seed % 4 >= 2;

    Result result =
        runner.run(
            "group",
            table.writeTo(folder.resolve("in.csv")),
            "--by",
            by,
            ordered ? List.of("--order", order) : List.of(),
            first < Integer.MAX_VALUE ? List.of("--first", first) : List.of(),
            summed
                ? List.of(
                    "--agg",
                    "count,count(x),sum(amount),min(%1$s),max(%1$s),first(x),last(x)"
                        .formatted(x.typed()))
                : List.of(),
            "--partitions",
            1 + random.nextInt(5),
            "--split-bytes",
            200 + random.nextInt(3000));

    Stream<List<List<String>>> groups =
        KeyType.groups(table, by.order()).stream()
            .map(
                group ->
                    (ordered ? group.stream().sorted(order.order()) : group.stream())
                        .limit(first)
                        .toList());
    assertThat(Rows.printedBy(result))
        .isEqualTo(
            summed
                ? new Rows(
                    List.of(
                        "g",
                        "count",
                        "count_x",
                        "sum_amount",
                        "min_x",
                        "max_x",
                        "first_x",
                        "last_x"),
                    groups.map(group -> totals(group, x)).toList())
                : new Rows(table.header(), groups.flatMap(List::stream).toList()));
  }

  /**
   * Of values that are equal but spelled differently, the earliest in the input is the least and
   * the greatest.
   */
  private static List<String> totals(List<List<String>> group, KeyType.Field x) {
    List<List<String>> present = group.stream().filter(row -> !row.get(2).isEmpty()).toList();
    Comparator<List<String>> position = Comparator.comparing(row -> Integer.valueOf(row.get(4)));
    Function<Optional<List<String>>, String> value =
        row -> row.map(fields -> fields.get(2)).orElse("");
    return List.of(
        group.get(0).get(0),
        "" + group.size(),
        "" + present.size(),
        group.stream()
            .map(row -> row.get(3))
            .filter(amount -> !amount.isEmpty())
            .map(BigDecimal::new)
            .reduce(BigDecimal::add)
            .map(BigDecimal::toPlainString)
            .orElse(""),
        value.apply(present.stream().min(x.ascending().thenComparing(position))),
        value.apply(present.stream().min(x.ascending().reversed().thenComparing(position))),
        value.apply(present.stream().findFirst()),
        value.apply(present.stream().reduce((earlier, later) -> later)));
  }

  private Result group(String lines, Object... options) throws IOException {
    return Runner.DIRECT.run(
        "group", Joins.file(folder.resolve("in.csv"), lines.split(" / ")), options);
  }

  @Test
  void aGroupIsNeverSplitOverParts() throws Exception {
    Path output = folder.resolve("out");

    group(
            "g,n / u,3 / u,1 / u,2",
            "--by",
            "g",
            "--order",
            "n",
            "--partitions",
            3,
            "--no-output-header",
            "-o",
            output)
        .ok();

    assertThat(
            IntStream.range(0, 3)
                .mapToObj(part -> contentOf(output.resolve("part-r-0000" + part).toFile())))
        .containsExactlyInAnyOrder("u,1\nu,2\nu,3\n", "", "");
  }

  @Test
  void declaredNullsAreOneGroupAndAreSkipped() throws Exception {
    assertThat(
            group(
                    "g,n / NA,1 / a,NA / ,2 / a,5",
                    "--by",
                    "g",
                    "--null",
                    "NA",
                    "--agg",
                    "count,count(n),sum(n),first(n)")
                .ok()
                .lines())
        .containsExactly("g,count,count_n,sum_n,first_n", "a,2,1,5,5", "NA,2,2,3,1");
  }

  @Test
  void whereComesBeforeTheTotalsAndSelectAfter() throws Exception {
    assertThat(
            group(
                    "g,h,n / a,x,1 / a,x,20 / a,y,30 / a,x,40",
                    "--by",
                    "g,h:desc",
                    "--where",
                    "n > 9",
                    "--agg",
                    "sum(n)",
                    "--select",
                    "total=sum_n,h")
                .ok()
                .lines())
        .containsExactly("total,h", "30,y", "60,x");
  }

  @Test
  void theOrderNeedNotBeSelected() throws Exception {
    assertThat(
            group(
                    "g,n,v / a,2,p / a,1,q / b,1,r",
                    "--by",
                    "g",
                    "--order",
                    "n",
                    "--first",
                    1,
                    "--select",
                    "v")
                .ok()
                .lines())
        .containsExactly("v", "q", "r");
  }

  @Test
  void aValueThatIsOnlyCopiedMayBeLongerThanAKey() throws Exception {
    String text = "x".repeat(Limits.KEY_BYTES + 1);

    assertThat(group("g,v / a," + text, "--by", "g", "--agg", "count(v),last(v)").ok().lines())
        .containsExactly("g,count_v,last_v", "a,1," + text);
  }

  @Test
  void writablesGroupInTheirOwnOrder() throws Exception {
    Path input =
        ReducerOutput.sequenceFiles(
            folder.resolve("in"),
            List.of(IntStream.of(10, -1, 9, 10).mapToObj(IntWritable::new).toList()));

    assertThat(Runner.DIRECT.run("group", input, "--by", "key", "--agg", "sum(key)").ok().lines())
        .containsExactly("-1\t-1", "9\t9", "10\t20");
    assertThat(
            Joist.run(
                    "cat",
                    Joins.dataset(
                        "group", input, "--by", "key", "--agg", "count", "--format", "mapfile"))
                .ok()
                .lines())
        .containsExactly("-1\t1", "9\t1", "10\t2");
  }

  @Test
  void whatCannotBeSummedIsNamed() throws Exception {
    group("g,n / a,1 / a,two", "--by", "g", "--agg", "sum(n)")
        .fails(1, "in.csv", "line 3", "'two'");
    group("g,n / a,1e999999", "--by", "g", "--agg", "sum(n)")
        .fails(1, "in.csv", "line 2", "sums are limited");
    group("g,n / a,1", "--by", "g", "--agg", "sum(n:text)").fails(2, "needs a number type");
    group("g,n / a,1", "--by", "g", "--agg", "mode(n)").fails(2, "'mode(n)' is not count");
    group("g,n / a,1", "--by", "g", "--agg", "max(m)").fails(2, "no column 'm'");
    group("g,n / a,1", "--by", "g", "--agg", "count", "--select", "n")
        .fails(2, "the aggregation has no column 'n'");
    group("g,n / a,1", "--by", "g", "--first", 0).fails(2, "--first must be at least 1");
  }
}
