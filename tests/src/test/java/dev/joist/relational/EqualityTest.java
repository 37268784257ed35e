package dev.joist.relational;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.joist.testing.Joist;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each type has one equality and one order, whichever operator asks. */
class EqualityTest {
  @TempDir Path folder;

  private Path file(String name, String... lines) throws IOException {
    return Files.write(folder.resolve(name), List.of(lines));
  }

  private Path parquet(String name, String types, String... lines) throws IOException {
    Path typed = folder.resolve(name + ".parquet");
    Joist.run("convert", file(name + ".csv", lines), "--types", types, "-o", typed).ok();
    return typed;
  }

  private static List<String> rows(Object... call) {
    return Joist.run(List.of(call), "--format", "csv", "--no-output-header").ok().lines();
  }

  private static List<String> ids(Path table, String option, String condition) {
    return rows("cat", table, option, condition, "--select", "id");
  }

  @ParameterizedTest
  @ValueSource(strings = {"x:double", "x:float"})
  void minusZeroIsZero(String type) throws IOException {
    Path both = parquet("both", type, "id,x", "1,0.0", "2,-0.0", "3,-1");
    Path swapped = parquet("swapped", type, "id,x", "1,-0.0", "2,0.0", "3,-1");
    assertThat(rows("join", both, swapped, "--on", "x")).hasSize(5);
    assertThat(rows("group", both, "--by", "x", "--agg", "count"))
        .containsExactly("-1.0,1", "0.0,2");
    assertThat(rows("group", both, "--agg", "count(distinct x)")).containsExactly("2");
    assertThat(rows("diff", both, swapped, "--key", "id")).isEmpty();
    for (String option : List.of("--where", "--filter")) {
      assertThat(ids(both, option, "x < 0")).containsExactly("3");
      assertThat(ids(both, option, "x = -0.0")).containsExactly("1", "2");
    }
  }

  @Test
  void aNewDatasetSaysThatItHasOneZero() throws IOException {
    Path set = folder.resolve("set");
    Path rows = file("rows.csv", "id,x", "1,0.0", "2,-0.0", "3,-1");
    Joist.run("bucket", rows, "--key", "x:double", "--buckets", "3", "-o", set).ok();
    assertThat(set.resolve("_manifest.json")).content().contains("\"version\" : 3", "\"float64\"");
    Joist.run("verify", set).ok();
    assertThat(rows("get", set, "0")).containsExactly("1,0.0", "2,-0.0");
    assertThat(rows("join", set, set, "--on", "x:double", "--strategy", "bucket")).hasSize(5);
  }

  @ParameterizedTest
  @ValueSource(strings = {"m:map<string,double>", "m:json"})
  void mapsAreEqualInAnyOrder(String type) throws IOException {
    Path older =
        file(
            "old.jsonl",
            "{\"id\":1,\"m\":{\"a\":0.0,\"b\":2}}",
            "{\"id\":2,\"m\":{\"b\":2.0,\"a\":-0.0}}");
    Path newer =
        file(
            "new.jsonl",
            "{\"id\":1,\"m\":{\"b\":2,\"a\":-0.0}}",
            "{\"id\":2,\"m\":{\"a\":2,\"b\":0}}");
    assertThat(rows("diff", older, newer, "--key", "id", "--types", type, "--select", "change,id"))
        .containsExactly("changed,2");
    assertThat(rows("group", older, "--types", type, "--agg", "count(distinct m)"))
        .containsExactly("1");
    assertThat(rows("group", newer, "--types", type, "--agg", "count(distinct m)"))
        .containsExactly("2");
  }

  @Test
  void anExpressionComparesJsonByValue() throws IOException {
    Path pairs =
        file(
            "pairs.jsonl",
            "{\"id\":1,\"a\":{\"x\":1,\"y\":[2]},\"b\":{\"y\":[2.0],\"x\":1}}",
            "{\"id\":2,\"a\":[1,2],\"b\":[2,1]}");
    assertThat(
            rows("cat", pairs, "--types", "a:json,b:json", "--filter", "a = b", "--select", "id"))
        .containsExactly("1");
  }

  private Path events(String... times) throws IOException {
    return file(
        "events.jsonl",
        IntStream.range(0, times.length)
            .mapToObj(i -> "{\"k\":0,\"id\":%d,\"ts\":\"%s\"}".formatted(i + 1, times[i]))
            .toArray(String[]::new));
  }

  @Test
  void timesInJsonGoByTime() throws IOException {
    Path events = events("2024-03-01T09:30:00Z", "2024-03-01T09:30:00.500Z");
    assertThat(rows("group", events, "--by", "k", "--order", "ts:desc", "--first", "1"))
        .containsExactly("0,2,2024-03-01T09:30:00.500Z");
    assertThat(rows("group", events, "--agg", "max(ts)"))
        .containsExactly("2024-03-01T09:30:00.500Z");
    assertThat(rows("sort", events, "--key", "ts", "--select", "id")).containsExactly("1", "2");
    assertThat(rows("sort", events, "--key", "ts:text", "--select", "id"))
        .containsExactly("2", "1");
    assertThat(ids(events, "--where", "ts > 2024-03-01T09:30:00Z")).containsExactly("2");
    assertThat(ids(events, "--filter", "ts > '2024-03-01T09:30:00Z'")).containsExactly("2");
    assertThat(ids(events, "--where", "ts:text > 2024-03-01T09:30:00Z")).isEmpty();
    Path base = file("base.jsonl", "{\"k\":0,\"id\":0,\"ts\":\"2024-03-01T09:00:00Z\"}");
    assertThat(rows("merge", base, events, "--key", "k", "--order", "ts", "--select", "id"))
        .containsExactly("2");

    Path set = folder.resolve("set");
    Joist.run("sort", events, "--key", "ts", "--format", "parquet", "-o", set).ok();
    Joist.run("verify", set).ok();
    assertThat(Joist.run("inspect", set).ok().out()).containsPattern("ts\\W+string");
    assertThat(rows("get", set, "2024-03-01T09:30:00Z", "--select", "id")).containsExactly("1");
  }

  @Test
  void stringsThatAreNotAllTimesStayText() throws IOException {
    Path events = events("2024-03-01T09:30:00Z", "2024-03-01T09:30:00.500Z", "soon");
    assertThat(rows("sort", events, "--key", "ts", "--select", "id"))
        .containsExactly("2", "1", "3");
  }

  /** The results are those of DuckDB. */
  @Test
  void sumsTakeNanAndTheInfinities() throws IOException {
    Path terms =
        parquet(
            "terms",
            "x:double",
            "k,x",
            "a,1",
            "a,NaN",
            "a,2",
            "b,Infinity",
            "b,1",
            "c,Infinity",
            "c,-Infinity",
            "d,-Infinity",
            "d,-Infinity",
            "d,0.5",
            "e,0.1",
            "e,0.4");
    assertThat(rows("group", terms, "--by", "k", "--agg", "sum(x), avg(x), median(x)"))
        .containsExactly(
            "a,NaN,NaN,2.0",
            "b,Infinity,Infinity,Infinity",
            "c,NaN,NaN,NaN",
            "d,-Infinity,-Infinity,-Infinity",
            "e,0.5,0.25,0.25");
    assertThat(rows("group", terms, "--by", "k", "--window", "s = sum(x)", "--select", "s"))
        .startsWith("1.0", "NaN", "NaN", "Infinity");
  }

  @ParameterizedTest
  @ValueSource(strings = {"paid != DUE", "paid = Due", "paid != due"})
  void aColumnInAnyLetterCaseIsNoValue(String condition) throws IOException {
    Path bills = file("bills.csv", "id,paid,due", "1,DUE,5", "2,5,5");
    Joist.run("cat", bills, "--where", condition).fails(2, "names a column", "--filter");
    assertThat(ids(bills, "--where", "paid != \"DUE\"")).containsExactly("2");
  }

  @ParameterizedTest
  @ValueSource(strings = {"k", "k:int", "k:text"})
  void aListMayHaveTenThousandItems(String column) throws IOException {
    Path numbers =
        file(
            "n.csv",
            "k",
            IntStream.range(0, 200_000).mapToObj(String::valueOf).collect(joining("\n")));
    List<String> items = IntStream.range(0, 10_000).mapToObj(i -> String.valueOf(19 * i)).toList();
    assertThat(rows("cat", numbers, "--where", column + " in " + String.join(",", items)))
        .isEqualTo(items);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "n > 1|n > 1|2 3",
        "n in 1,3|n in (1, 3)|1 3",
        "n = ''|n is null|4",
        "n != ''|n is not null|1 2 3",
        "d <= 2.5|d <= 2.5|1 2",
        "d = 2.500|d = 2.500|2",
        "day >= 2024-03-01T00:30+01:00|day >= '2024-03-01T00:30+01:00'|2 3",
        "t < 1:00 PM|t < '13:00'|1 2",
        "t < 9:00|t < '9:00'|1",
        "b = true|b|1 3",
        "raw = 0aff|raw = '0aff'|2",
        "s > C|s > 'C'|1"
      })
  void bothKindsOfConditionAgree(String where, String filter, String ids) throws IOException {
    Path typed =
        parquet(
            "typed",
            "n:int,d:decimal(4,2),day:date,t:time,b:boolean,raw:bytes,s:string",
            "id,n,d,day,t,b,raw,s",
            "1,1,1.25,2024-02-29,08:00,true,00,a",
            "2,2,2.50,2024-03-01,12:00,false,0aff,B",
            "3,3,2.51,2024-03-02,13:00,true,ff,C",
            "4,,,,,,,");
    assertThat(ids(typed, "--where", where)).containsExactly(ids.split(" "));
    assertThat(ids(typed, "--filter", filter)).containsExactly(ids.split(" "));
  }

  @ParameterizedTest
  @ValueSource(strings = {"--where", "--filter", "--having"})
  void theSummaryNamesWhatLeftRowsOut(String option) throws IOException {
    Path rows = file("rows.csv", "id", "1", "2", "3");
    assertThat(
            Joist.run(
                    "group",
                    rows,
                    "--by",
                    "id",
                    "--agg",
                    "count",
                    option,
                    "id > 1",
                    "-o",
                    folder.resolve("out"))
                .ok()
                .err())
        .contains("1 left out by " + option + ",");
  }

  @Test
  void aBoundIsNotComparedWithAmountsAsText() throws IOException {
    Path prices = file("prices.csv", "id,price", "1,$5", "2,free", "3,ask", "4,$500");
    Joist.run("cat", prices, "--where", "price < 100").fails(1, "'$5'", "as text", "price:text");
    assertThat(rows("cat", prices, "--null", "free", "--null", "ask", "--where", "price < 100"))
        .containsExactly("1,$5");
  }
}
