package dev.joist.relational;

import static org.assertj.core.api.Assertions.assertThat;

import dev.joist.options.JoinStrategy;
import dev.joist.table.On;
import dev.joist.table.Table;
import dev.joist.testing.Duck;
import dev.joist.testing.Joist;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import org.apache.beam.runners.direct.DirectRunner;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.options.PipelineOptionsFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Keys whose types, spellings or names differ between the inputs of a join. */
class JoinKeysTest {
  @TempDir Path folder;

  private Path csv(String name, String rows) throws IOException {
    return Joins.file(folder.resolve(name + ".csv"), rows.split(" / "));
  }

  private Path parquet(String name, String query) throws IOException, SQLException {
    Path file = folder.resolve(name + ".parquet");
    Files.createDirectories(file.getParent());
    try (Duck duck = new Duck()) {
      duck.run("copy (%s) to '%s'", query, file);
    }
    return file;
  }

  /** The rows below the header. */
  private static List<String> join(Object... arguments) {
    List<String> lines = Joist.run("join", arguments, "--format", "csv").ok().lines();
    return lines.subList(1, lines.size());
  }

  private List<String> run(Table table) throws IOException {
    Path output = folder.resolve("out.csv");
    PipelineOptions options = PipelineOptionsFactory.create();
    options.setRunner(DirectRunner.class);
    Pipeline pipeline = Pipeline.create(options);
    pipeline.apply(table.write(output.toString()));
    pipeline.run().waitUntilFinish();
    return Files.readAllLines(output);
  }

  @Test
  void aFolderWhoseKeysAreAllMissingIsKept() throws Exception {
    Path table = folder.resolve("table");
    Path rows = csv("rows", "id,cust,day / 1,7,mon / 2,,tue");
    Joist.run("convert", rows, "--partition-by", "day", "--format", "parquet", "-o", table).ok();
    Path customers = csv("customers", "cust,name / 7,ann");

    assertThat(join(table, customers, "--on", "cust", "--type", "left", "--filter", "day = 'tue'"))
        .containsExactly("2,,tue,");
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 2})
  void aSortedPartWhoseKeysAreAllMissingIsKept(int keyless) throws Exception {
    for (int part = 0; part < 3; part++) {
      parquet(
          "parts/part-0000" + part,
          "select %d + range id, %s::bigint k from range(2)"
              .formatted(2 * part, part == keyless ? "null" : "id"));
    }
    Path other = csv("other", "k,v / 9,x");

    assertThat(
            join(
                folder.resolve("parts"),
                other,
                "--on",
                "k",
                "--type",
                "left",
                "--strategy",
                "bucket",
                "--select",
                "id"))
        .containsExactlyInAnyOrder("0", "1", "2", "3", "4", "5");
  }

  @Test
  void aThirdInputChangesNoMatchOfTheFirstTwo() throws Exception {
    Path padded = csv("a", "id,a / 007,x");
    Path bare = csv("b", "id,b / 7,y");
    Path typed = parquet("c", "select 7::bigint id, 'z' c");

    assertThat(join(padded, bare, typed, "--on", "id")).isEmpty();
    assertThat(join(padded, typed, bare, "--on", "id", "--type", "left"))
        .containsExactly("007,x,z,");
  }

  @Test
  void wholeNumbersWithAndWithoutAPointNeedAType() throws Exception {
    Path pointed = csv("a", "id,a / 1.0,x / -2.00,y / ,z");
    Path bare = csv("b", "k,b / 1,p / -2,q");

    Joist.run("join", pointed, bare, "--on", "id=k").fails(1, "'1.0'", "'1'", "--on id=k:number");
    Joist.run("join", parquet("c", "select '1' id"), pointed, "--on", "id", "--type", "anti")
        .fails(1, "--on id:number");
    assertThat(join(pointed, bare, "--on", "id=k:number"))
        .containsExactlyInAnyOrder("1.0,x,p", "-2.00,y,q");
    assertThat(join(pointed, bare, "--on", "id=k:text")).isEmpty();
    Joist.run("join", csv("halves", "k / 8.5 / 1.0"), bare, "--on", "k")
        .fails(1, "'1.0'", ":number");
    assertThat(join(csv("fractions", "k / 8.5 / 1.50"), bare, "--on", "k")).isEmpty();
    assertThat(join(pointed, csv("both", "id / 1.0 / 2"), "--on", "id")).containsExactly("1.0,x");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "1::int|3000000000::bigint|BIGINT|1|3000000000",
        "1.5::decimal(3,1)|100.25::decimal(5,2)|DECIMAL(5,2)|1.5|100.25",
        "1::smallint|2.5::decimal(3,1)|DECIMAL(6,1)|1|2.5"
      })
  void aFilledKeyHasATypeThatHoldsBothSides(
      String left, String right, String type, String first, String second) throws Exception {
    Path output = folder.resolve("out.parquet");
    Path one = parquet("a", "select " + left + " k");
    Path other = parquet("b", "select " + right + " k");
    Joist.run("join", one, other, "--on", "k", "--type", "full", "-o", output).ok();

    try (Duck duck = new Duck()) {
      assertThat(duck.query("select k, typeof(k) from '%s' order by k", output))
          .containsExactly(List.of(first, type), List.of(second, type));
    }
  }

  @Test
  void aTypedKeyIsFilledFromText() throws Exception {
    Path typed = parquet("a", "select 1::int k");
    Path text = csv("b", "k,v / NA,x / 3000000000,y");

    assertThat(join(typed, text, "--on", "k", "--type", "full", "--null", "NA"))
        .containsExactlyInAnyOrder("1,", ",x", "3000000000,y");
  }

  @Test
  void anEmptyStringStaysAKeyBesideText() throws Exception {
    Path text = csv("a", "k,v / ,x");
    Path typed = parquet("b", "select '' k, 'y' w");

    assertThat(
            Joist.run("join", text, typed, "--on", "k", "--type", "full", "--format", "jsonl")
                .ok()
                .lines())
        .containsExactlyInAnyOrder(
            "{\"k\":null,\"v\":\"x\",\"w\":null}", "{\"k\":\"\",\"v\":null,\"w\":\"y\"}");
  }

  @Test
  void aDatasetIsMergedByItsKeyUnderAnyName() throws Exception {
    Path dataset = folder.resolve("dataset");
    Joist.run("bucket", csv("a", "k,v / a,b / b,c"), "--key", "k", "--buckets", 2, "-o", dataset)
        .ok();
    Table renamed = Table.read(dataset.toString()).select("id=k,k=v");
    Table other = Table.read(csv("b", "id,w / b,x").toString());

    assertThat(run(renamed.join(other, On.on("id").by(JoinStrategy.BUCKET))))
        .containsExactly("id,k,w", "b,c,x");
  }

  @Test
  void wordsForNullInTheKeysOfDifferentJoinsDoNotMeet() throws Exception {
    Table a = Table.read(csv("a", "k,j / 1,2").toString());
    Table b = Table.read(csv("b", "k,v / 1,x / NULL,y").toString());
    Table c = Table.read(csv("c", "j,w / 2,p / NULL,q").toString());

    assertThat(run(a.join(b, On.on("k")).join(c, On.on("j"))))
        .containsExactly("k,j,v,w", "1,2,x,p");
  }

  @Test
  void wordsForNullInTwoDatasetsAreRefused() throws Exception {
    Path dataset = folder.resolve("dataset");
    Joist.run("bucket", csv("a", "k,v / NULL,x / a,y"), "--key", "k", "-o", dataset).ok();

    Joist.run("join", dataset, dataset, "--on", "k").fails(1, "join each other", "--null");
    assertThat(join(dataset, dataset, "--on", "k", "--null", "NULL")).containsExactly("a,y,y");
  }
}
