package dev.joist.relational;

import static org.assertj.core.api.Assertions.assertThat;

import dev.joist.testing.Duck;
import dev.joist.testing.Joist;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What random plans against DuckDB do not reach: spellings, types, odd values and wrong calls. */
class GroupItemsTest {
  @TempDir Path folder;

  /** The input is its lines, with {@code " / "} between them. */
  private Joist.Result group(String rows, Object... options) throws IOException {
    return Joist.run(
        "group",
        Files.writeString(folder.resolve("in.csv"), rows.replace(" / ", "\n") + "\n"),
        options);
  }

  @Test
  void anItemMayUseTheGroupsColumnsEarlierItemsAndArgumentsThatAreNotSql() throws IOException {
    assertThat(
            group(
                    "g,Unit Price,day,sum(x),x / 2,1.50,2/1/2024,a,1 / 2,2.50,1/2/2024,b,2",
                    "--by",
                    "g",
                    "--agg",
                    "n = count, mean = sum(Unit Price) / n * g, twice = 2 * mean",
                    "--agg",
                    "note = max(day:date(d/M/yyyy)) || ', sum(x)' || first(\"sum(x)\") || sum(x)")
                .ok()
                .lines())
        .containsExactly("g,n,mean,twice,note", "2,2,4,8,\"1/2/2024, sum(x)a3\"");
  }

  @Test
  void aFilteredRowsValueIsNotLookedAt() throws IOException {
    assertThat(
            group(
                    "a,b,ok / 6,2,true / 1,0,false / 9,3,",
                    "--agg",
                    "r = sum(a / b) filter (where b <> 0), count filter (where ok), sum(a) filter (where ok), list(a) filter (where a > 9)")
                .ok()
                .lines())
        .containsExactly("r,count,sum_a,list_a", "6,1,6,");
  }

  @Test
  void collectedValuesFollowTheOrderAndOnlyAListKeepsMissingOnes() throws IOException {
    String rows = "n,v / 3,c / 1,a / 2, / 4,a";
    assertThat(
            group(
                    rows,
                    "--order",
                    "n",
                    "--agg",
                    "list(v), string_agg(v, ''', ')",
                    "--format",
                    "jsonl")
                .ok()
                .lines())
        .containsExactly("{\"list_v\":[\"a\",null,\"c\",\"a\"],\"string_agg_v\":\"a', c', a\"}");
    assertThat(
            group(rows, "--order", "n:desc", "--first", 2, "--agg", "string_agg(v), max_by(v, n)")
                .ok()
                .lines())
        .containsExactly("string_agg_v,max_by_v", "\"a,c\",a");
  }

  @Test
  void aDeviationLosesNoDigitsAndAQuantileIsExact() throws IOException {
    assertThat(
            group(
                    "x / 100000000000000000001 / 100000000000000000003 / 100000000000000000002",
                    "--agg",
                    "stddev(x), quantile_cont(x, 0.95), lo = quantile_cont(x, 0), hi = quantile_cont(x, 1)")
                .ok()
                .lines()
                .get(1))
        .isEqualTo("1.0,100000000000000000002.9,100000000000000000001,100000000000000000003");
  }

  @Test
  void aTermThatLeavesAFrameLeavesNoTrace() throws IOException {
    String item = "s = sum(x) over (rows 1 preceding)";
    assertThat(
            group("x / 0.125 / 9223372036854775807 / 1 / 2", "--window", item, "--select", "s")
                .ok()
                .lines())
        .containsExactly("s", "0.125", "9223372036854775807.125", "9223372036854775808", "3");
    assertThat(
            group(
                    "x / 1e300 / NaN / 1 / 2",
                    "--types",
                    "x:double",
                    "--window",
                    item,
                    "--select",
                    "s")
                .ok()
                .lines())
        .endsWith("NaN", "NaN", "3.0");
  }

  @Test
  void aRangeMeasuresInstantsAndKeepsRowsWithoutOneApart() throws IOException {
    assertThat(
            group(
                    "t,x / 2024-03-31T01:30:00+01:00,1 / 2024-03-31T03:30:00+02:00,2 / ,4 / 2024-03-31T03:30:01+02:00,8 / ,16",
                    "--order",
                    "t",
                    "--window",
                    "s = sum(x) OVER (RANGE BETWEEN INTERVAL '1 hour' PRECEDING AND CURRENT ROW)",
                    "--select",
                    "s")
                .ok()
                .lines())
        .containsExactly("s", "1", "3", "10", "20", "20");
  }

  @Test
  void aDefaultStandsForNoRowAndNotForAMissingValue() throws IOException {
    assertThat(
            group("n,v / 1,a / 2, / 3,c", "--window", "lag(v, 1, 'none'), lead(n, 20000, 0)")
                .ok()
                .lines())
        .containsExactly("n,v,lag_v,lead_n", "1,a,none,0", "2,,a,0", "3,c,,0");
  }

  @Test
  void aResultsTypeDoesNotDependOnTheValues() throws Exception {
    try (Duck duck = new Duck()) {
      for (String rows : List.of("x / 2 / 2", "x / 1 / 2 / 2", "x / 7")) {
        Path out = folder.resolve("out.parquet");
        group(
                rows,
                "--agg",
                "stddev(x), quantile_cont(x, 0.3), r = sum(x) / count(*), list(x), string_agg(x)",
                "-o",
                out,
                "--overwrite")
            .ok();
        assertThat(
                duck.query("select column_type from (describe from '%s')", out).stream()
                    .flatMap(List::stream))
            .containsExactly("DOUBLE", "DOUBLE", "DOUBLE", "VARCHAR[]", "VARCHAR");
      }
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          --agg    | sum(x) / count(*)                                   | needs a name
          --agg    | r = x + 1                                           | is not count
          --agg    | r = x + sum(x)                                      | the aggregation has no column
          --agg    | sum(x) over ()                                      | belongs in --window
          --agg    | sum(distinct x)                                     | is not count
          --agg    | sum(x                                               | never closed
          --agg    | quantile_cont(x, 95)                                | a fraction from 0 to 1
          --agg    | string_agg(x, x)                                    | single quotes
          --window | median(x) over ()                                   | is not row_number()
          --window | lag(x, -1)                                          | 0 or more
          --window | rank() over (rows 1 preceding)                      | only count, sum
          --window | sum(x) over (partition by x)                        | in its --order
          --window | sum(x) over (rows 1 following)                      | ends before it starts
          --window | sum(x) over (rows 1.5 preceding)                    | a whole number
          --window | sum(x) over (range 1 preceding)                     | --order of one column
          --window | sum(x) over (range interval 1 month preceding)      | a fixed length
          """)
  void aWrongItemIsRefused(String option, String item, String message) throws IOException {
    group("x / 1", option, item).fails(2, message);
  }
}
