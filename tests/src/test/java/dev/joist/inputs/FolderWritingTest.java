package dev.joist.inputs;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import dev.joist.table.Table;
import dev.joist.testing.Duck;
import dev.joist.testing.Joist;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.beam.sdk.Pipeline;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code --partition-by} and {@code --overwrite-partitions}. */
class FolderWritingTest extends InFolder {
  private static final List<String> ODD =
      List.of(
          "..",
          "../up",
          "/",
          "a/b",
          "a=b",
          "%41",
          "100%",
          " x ",
          "10:00",
          "é✓",
          "+",
          "a\\b",
          "*?[{",
          "_x",
          ".x",
          "\"",
          "'",
          "a,b",
          "a\tb",
          "a\nb",
          "007",
          "__HIVE_DEFAULT_PARTITION__",
          "");

  private Path sales() throws IOException {
    return file(
        "sales.csv", "id,day,price\n3,2024-05-01,1.50\n1,2024-05-02,2.25\n2,2024-05-01,3.00\n");
  }

  private List<String> entries(String table) throws IOException {
    try (Stream<Path> all = Files.walk(path(table))) {
      return all.filter(Files::isRegularFile)
          .map(file -> path(table).relativize(file).toString())
          .sorted()
          .toList();
    }
  }

  private List<String> rows(String table) {
    return Joist.run("sort", path(table), "--key", "id", "--format", "csv").ok().lines();
  }

  @ParameterizedTest
  @EnumSource
  void eachFolderKeepsTheOrderAndLacksItsColumn(Joist.Runner runner) throws IOException {
    runner.run("sort", sales(), "--key", "id", "--partition-by", "day", "-o", path("t")).ok();
    assertThat(entries("t"))
        .containsExactly(
            "_SUCCESS",
            "_folders.json",
            "day=2024-05-01/part-r-00000.csv",
            "day=2024-05-02/part-r-00000.csv");
    assertThat(path("t/day=2024-05-01/part-r-00000.csv")).hasContent("id,price\n2,3.00\n3,1.50\n");
    runner
        .run(
            "convert",
            file("new.csv", "day,price,id\n2024-05-02,9.00,4\n"),
            "--partition-by",
            "day",
            "-o",
            path("t"),
            "--overwrite-partitions")
        .ok();
    assertThat(rows("t"))
        .containsExactly(
            "id,price,day", "2,3.00,2024-05-01", "3,1.50,2024-05-01", "4,9.00,2024-05-02");
  }

  @Test
  void eachStationGetsTheReadingsThatHadoopGivesIt() throws IOException {
    Path expected = Joist.data("ncdc/expected/partition-by-station");
    Joist.run(
            "convert",
            Joist.data("ncdc/all"),
            "--layout",
            "usaf:5-10,wban:11-15",
            "--add",
            "station = usaf || '-' || wban",
            "--select",
            "line,station",
            "--format",
            "lines",
            "--partition-by",
            "station",
            "-o",
            path("t"))
        .ok();
    Map<String, List<String>> written = new TreeMap<>();
    for (String part : entries("t").subList(2, entries("t").size())) {
      written
          .computeIfAbsent(
              part.replaceFirst("station=(.*)/.*", "$1-r-00000"), unused -> new ArrayList<>())
          .addAll(Files.readAllLines(path("t").resolve(part)));
    }
    assertThat(written.keySet()).containsExactlyInAnyOrder(expected.toFile().list());
    for (Map.Entry<String, List<String>> station : written.entrySet()) {
      assertThat(station.getValue().stream().sorted().toList())
          .isEqualTo(
              Files.readAllLines(expected.resolve(station.getKey())).stream().sorted().toList());
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"csv", "tsv", "jsonl", "parquet", "avro", "orc", "seq", "mapfile"})
  void oddValuesStayInsideTheOutputAndComeBack(String format) throws Exception {
    Random random = new Random(format.hashCode());
    List<List<String>> rows = new ArrayList<>();
    StringBuilder csv = new StringBuilder("id,n,_a,b/c\n");
    for (int id = 0; id < 100; id++) {
      List<String> row =
          List.of(
              "" + id,
              "" + random.nextInt(9),
              ODD.get(id % ODD.size()),
              ODD.get(random.nextInt(ODD.size())));
      rows.add(row);
      csv.append(
          row.stream()
              .map(value -> '"' + value.replace("\"", "\"\"") + '"')
              .collect(joining(",", "", "\n")));
    }
    Joist.run(
            "sort",
            file("in.csv", csv.toString()),
            "--key",
            "id",
            "--partitions",
            3,
            "--format",
            format,
            "--partition-by",
            "_a,b/c",
            "-o",
            path("t"))
        .ok();
    assertThat(folder.toFile().list()).containsExactlyInAnyOrder("in.csv", "t");
    Joist.Result back =
        Joist.run("sort", path("t"), "--key", "id", "--format", "csv", "--select", "id,n,_a,b/c")
            .ok();
    assertThat(
            CsvReader.builder().ofCsvRecord(back.out()).stream()
                .skip(1)
                .map(CsvRecord::getFields)
                .toList())
        .isEqualTo(rows);
    Joist.Result verified = Joist.run("verify", path("t")).ok();
    assertThat(verified.out()).contains("100 rows");
    assertThat(verified.err()).isEmpty();
  }

  @Test
  void duckDbReadsATableWithTheSameValuesAndJoistWithTheSameTypes() throws Exception {
    try (Duck duck = new Duck()) {
      duck.run(
          "copy (select i as id, (i %% 2)::smallint as shop, ['a/b', 'x=é 1%%', null][i %% 3 + 1] as tag, date '2024-05-01' + (i %% 4)::int as day from range(50) r(i)) to '%s'",
          path("in.parquet"));
      Joist.run("convert", path("in.parquet"), "--partition-by", "shop,tag,day", "-o", path("t"))
          .ok();
      assertThat(
              duck.query(
                  "select id, shop, tag, day from read_parquet('%s/**/*.parquet', hive_partitioning = true) order by id",
                  path("t")))
          .isEqualTo(duck.query("from '%s' order by id", path("in.parquet")));
      Joist.run("sort", path("t"), "--key", "id", "-o", path("back.parquet")).ok();
      for (String query : List.of("from '%s'", "describe from '%s'")) {
        assertThat(duck.query(query, path("back.parquet")))
            .isEqualTo(duck.query(query, path("in.parquet")));
      }
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "--no-output-header",
        "--output-dialect=hive",
        "--output-delimiter=|",
        "--codec=gzip",
        "--codec=bzip2",
        "--codec=none"
      })
  void textReadsBackWithNoOptions(String option) throws IOException {
    Joist.run(
            "convert",
            file("in.csv", "id,name,k\n1,ann,x\n2,,x\n3,\"b,c\",y\n"),
            option,
            "--partition-by",
            "k",
            "-o",
            path("t"))
        .ok();
    assertThat(rows("t")).containsExactly("id,name,k", "1,ann,x", "2,,x", "3,\"b,c\",y");
    assertThat(Joist.run("cat", path("t/k=x")).ok().lines())
        .containsExactly("id,name", "1,ann", "2,");
  }

  @Test
  void everyCommandWritesTheRowsThatItWouldPrint() throws IOException {
    Path sales = sales();
    Path other =
        file(
            "other.csv", "id,day,price\n1,2024-05-03,2.25\n2,2024-05-01,3.00\n9,2024-05-03,1.00\n");
    List<List<?>> calls =
        List.of(
            List.of("join", sales, other, "--on", "id"),
            List.of("join", sales, other, "--on", "id", "--strategy", "tagged", "--type", "full"),
            List.of("join", sales, other, "--on", "id", "--type", "semi"),
            List.of("group", sales, "--by", "day", "--agg", "id = max(id), count"),
            List.of("group", sales, "--by", "day", "--window", "row_number()"),
            List.of("group", sales, "--by", "day", "--first", 1),
            List.of("sort", sales, "--key", "price", "--limit", 2),
            List.of("diff", sales, other, "--key", "id"),
            List.of("merge", sales, other, "--key", "id"));
    for (List<?> call : calls) {
      List<String> printed = Joist.run(call).ok().lines();
      Joist.run(call, "--partition-by", "day", "-o", path("t"), "--overwrite").ok();
      assertThat(Joist.run("cat", path("t"), "--select", printed.get(0)).ok().lines())
          .as(call.toString())
          .containsExactlyInAnyOrderElementsOf(printed);
    }
  }

  @Test
  void newFoldersTakeTheTablesFormatAndTypes() throws Exception {
    try (Duck duck = new Duck()) {
      duck.run(
          "copy (select 1::int as id, 2.5::double as price, '007' as zip, 'a b' as k, j from range(2) r(j)) to '%s' (format parquet, partition_by (k, j))",
          path("t"));
      Path rows = file("new.csv", "j,k,zip,id,price\n1,a b,12,2,3\n5,b,13,3,4\n");
      Joist.run("convert", rows, "--partition-by", "k,j", "-o", path("t"), "--overwrite-partitions")
          .ok();
      assertThat(
              duck.query(
                  "select typeof(id), typeof(price), typeof(zip) from '%s/k=b/*/*.parquet'",
                  path("t")))
          .containsExactly(List.of("INTEGER", "DOUBLE", "VARCHAR"));
    }
    assertThat(rows("t"))
        .containsExactly("id,price,zip,k,j", "1,2.5,007,a b,0", "2,3.0,12,a b,1", "3,4.0,13,b,5");
  }

  @Test
  void anotherProgramsTextGetsFilesLikeItsOwn() throws IOException {
    file("t/k=a/data.csv", "1,10\n2,20\n");
    Joist.run(
            "convert",
            file("new.csv", "id,n,k\n3,30,b\n"),
            "--no-output-header",
            "--partition-by",
            "k",
            "-o",
            path("t"),
            "--overwrite-partitions")
        .ok();
    assertThat(Joist.run("cat", path("t"), "--no-header").ok().lines())
        .containsExactly("1,10,a", "2,20,a", "3,30,b");
  }

  @ParameterizedTest
  @ValueSource(strings = {"csv", "parquet"})
  void aTableWithNoRowsKeepsItsColumns(String format) throws IOException {
    Joist.run(
            "convert",
            sales(),
            "--where",
            "id > 9",
            "--format",
            format,
            "--partition-by",
            "day",
            "-o",
            path("t"))
        .ok();
    assertThat(rows("t")).containsExactly("id,price,day");
    assertThat(Joist.run("inspect", path("t")).ok().out()).contains("price");
    Joist.run("verify", path("t")).ok();
  }

  @Test
  void textPartsAreReadInSplits() throws IOException {
    Path rows = file("in.csv", "id,name\n" + numbered(300));
    Joist.run("convert", rows, "--add", "k = 1", "--partition-by", "k", "-o", path("t")).ok();
    assertThat(
            Joist.run("sort", path("t"), "--key", "id", "--select", "id,name", "--split-bytes", 5)
                .ok()
                .out())
        .isEqualTo(Files.readString(rows));
  }

  @Test
  void aJobThatFailsLeavesTheTableAsItWas() throws IOException {
    Joist.run("convert", sales(), "--format", "parquet", "--partition-by", "day", "-o", path("t"))
        .ok();
    List<String> before = rows("t");
    List<?> into = List.of("-o", path("t"), "--overwrite-partitions", "--partition-by");
    Joist.run(
            "convert", file("a.csv", "id,day,price\n5,2024-05-01,1\nx,2024-05-02,1\n"), into, "day")
        .fails(1, "'x'", "int64");
    Joist.run("convert", file("b.csv", "id,day\n5,2024-05-01\n"), into, "day")
        .fails(2, "has the columns");
    Joist.run("convert", sales(), into, "id").fails(2, "is partitioned by day");
    Joist.run("convert", sales(), into, "day", "--format", "csv").fails(2, "holds parquet");
    Joist.run("convert", sales(), "--partition-by", "day", "-o", path("t")).fails(2, "exists");
    file("t/day=2024-05-01/notes.txt", "mine");
    Joist.run("convert", sales(), "--partition-by", "day", "-o", path("t"), "--overwrite")
        .fails(2, "notes.txt");
    Files.delete(path("t/day=2024-05-01/notes.txt"));
    assertThat(rows("t")).isEqualTo(before);
  }

  @Test
  void theLibraryWritesAndReplacesFolders() throws IOException {
    Table sales = Table.read(sales().toString());
    for (Table rows : List.of(sales, sales.where("id = 3").add("price = price * 2"))) {
      Pipeline pipeline = Pipeline.create();
      pipeline.apply(
          rows.sortBy("id")
              .write(path("t").toString())
              .asParquet()
              .partitionBy("day")
              .withOverwrittenPartitions());
      pipeline.run().waitUntilFinish();
    }
    assertThat(rows("t")).containsExactly("id,price,day", "1,2.25,2024-05-02", "3,3.00,2024-05-01");
  }

  @Test
  void whatHasNoMeaningIsRefused() throws IOException {
    List<?> convert = List.of("convert", sales(), "--partition-by");
    Joist.run(convert, "day").fails(2, "needs -o");
    Joist.run(convert, "day", "-o", path("t.csv")).fails(2, "needs -o");
    Joist.run(convert, "day,day", "-o", path("t")).fails(2, "twice");
    Joist.run(convert, "day,id,price", "-o", path("t")).fails(2, "no column for the files");
    Joist.run(convert, "dy", "-o", path("t")).fails(2, "no column 'dy'");
    Joist.run("bucket", sales(), "--key", "id", "--partition-by", "day", "-o", path("t"))
        .fails(2, "buckets");
    Joist.run("convert", sales(), "--overwrite-partitions", "-o", path("t"))
        .fails(2, "needs --partition-by");
    Joist.run(
            "convert",
            file("long.csv", "id,k\n1," + "x".repeat(254) + "\n"),
            "--partition-by",
            "k",
            "-o",
            path("t"))
        .fails(1, "255 bytes");
    assertThat(path("t")).doesNotExist();
  }

  @Test
  void tenThousandFoldersFitASmallHeapAndFewOpenFiles() throws Exception {
    Path rows =
        file(
            "in.csv",
            IntStream.range(0, 30_000)
                .mapToObj(i -> i + "," + i % 10_000 + "\n")
                .collect(joining("", "id,k\n", "")));
    ProcessBuilder job =
        Joist.process("96m", path("tmp"), "convert", rows, "--partition-by", "k", "-o", path("t"));
    job.command().addAll(0, List.of("sh", "-c", "ulimit -n 512 && exec \"$@\"", "sh"));
    Joist.finish(job).ok();
    assertThat(path("t").toFile().list()).hasSize(10_002);
    assertThat(Joist.run("cat", path("t"), "--where", "k = 9999").ok().lines())
        .containsExactly("id,k", "9999,9999", "19999,9999", "29999,9999");
  }
}
