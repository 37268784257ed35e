package dev.joist.inputs;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.joist.testing.Joist;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.SequenceFile;
import org.apache.hadoop.io.Text;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The text of other programs, as their manuals describe it. */
class DialectsTest extends InFolder {
  private String asCsv(String text, Object... options) throws IOException {
    return Joist.run("cat", file("dump", text), options, "--format", "csv").ok().out();
  }

  @Test
  void eachDialectIsReadAsItsProgramWritesIt() throws IOException {
    assertThat(asCsv("1\1\"a\\t\n2\1\\N\n3\1\n", "--dialect", "hive"))
        .isEqualTo("1,\"\"\"a\\t\"\n2,\n3,\"\"\n");
    assertThat(
            asCsv(
                "1\ta\\tb\\\\\\n\n2\t\\N\n3\t\\\\N\\101\\x42\\q\\v\n\\.\n",
                "--dialect",
                "postgres"))
        .isEqualTo("1,\"a\tb\\\n\"\n2,\n3,\\NABq\u000b\n");
    assertThat(asCsv("1\ta\\\tb\\\nc\rd\n2\t\\N\n3\t\\0\\Z\\\\\n", "--dialect", "mysql"))
        .isEqualTo("1,\"a\tb\nc\rd\"\n2,\n3,\0\u001a\\\n");
    assertThat(
            asCsv(
                "1,\"say \\\"hi\\\" \\\\\"\n2,\n3,\"\"\n4,C:\\\\dir\\\n,\n", "--dialect", "spark"))
        .isEqualTo("1,\"say \"\"hi\"\" \\\"\n2,\n3,\"\"\n4,C:\\\\dir\\\n,\n");
  }

  @Test
  void otherOptionsWinOverADialect() throws IOException {
    assertThat(asCsv("k|v\n1|a\\|b\n", "--dialect", "postgres", "--delimiter", "|", "--header"))
        .isEqualTo("k,v\n1,a|b\n");
    assertThat(asCsv("1\1a\\\1b\n", "--dialect", "hive", "--escape", "\\")).isEqualTo("1,a\1b\n");
    assertThat(asCsv("k,v\n1,'it''s, \"so\"'\n", "--delimiter", ",", "--quote", "'"))
        .isEqualTo("k,v\n1,\"it's, \"\"so\"\"\"\n");
    assertThat(asCsv("k,v\n1,a\\,b\\c\n", "--delimiter", ",", "--escape", "\\"))
        .isEqualTo("k,v\n1,\"a,b\\c\"\n");
    Joist.run("cat", path("dump"), "--delimiter", ",", "--quote", ",").fails(2, "--quote");
  }

  @Test
  void aFirstRowInDoubtIsNotDroppedAsAHeader() throws IOException {
    Joist.run("cat", file("part-0.csv", "a,b\nc,d\n"), "--output-dialect", "mysql")
        .fails(2, "--no-header");
  }

  @Test
  void theErrorForEscapesSuggestsADialect() throws IOException {
    Joist.run("convert", file("a.csv", "id,v\n2,\"say \\\"hi\\\"\"\n")).fails(1, "--dialect spark");
    Joist.run("convert", file("a.tsv", "id\tv\n2\ta\\\tb\n")).fails(1, "--dialect mysql");
  }

  @Test
  void aMissingValueIsWrittenAsTheOutputsNull() throws IOException {
    Path left = file("a.csv", "id,v\n1,\"\"\n2,NA\n3,NULL\n");
    assertThat(Joist.run("cat", left, "--null", "NA", "--output-null", "NULL").ok().out())
        .isEqualTo("id,v\n1,NULL\n2,NULL\n3,\"NULL\"\n");
    Path right = file("b.csv", "id,w\n1,\"a\tb\"\n4,\\\n");
    assertThat(
            Joist.run(
                    "join",
                    left,
                    right,
                    "--on",
                    "id",
                    "--type",
                    "full",
                    "--output-dialect",
                    "mysql")
                .ok()
                .lines())
        .containsExactlyInAnyOrder("1\t\\N\ta\\tb", "2\tNA\t\\N", "3\tNULL\t\\N", "4\t\\N\t\\\\");
  }

  @Test
  void aValueThatHiveCannotHoldIsRefused() throws IOException {
    for (String value : List.of("\"a\nb\"", "a\1b", "\\N")) {
      Joist.run("convert", file("a.csv", "id,v\n1," + value + "\n"), "--output-dialect", "hive")
          .fails(1, "line 2", "no quotes");
    }
  }

  @Test
  void theEmptyStringIsAKeyAndNullIsNot() throws IOException {
    Path dump = file("dump", "\tempty\n\\N\tnull\n");
    assertThat(
            Joist.run(
                    "join",
                    dump,
                    dump,
                    "--on",
                    "k",
                    "--dialect",
                    "postgres",
                    "--columns",
                    "k,v",
                    "--format",
                    "csv")
                .ok()
                .out())
        .isEqualTo("k,v,v_2\n\"\",empty,empty\n");
  }

  @ParameterizedTest
  @CsvSource({
    "sort, --format csv", "bucket --buckets 1, --format tsv", "sort, --output-dialect mysql",
        "sort, --output-dialect spark",
    "sort, --output-null NULL", "sort, --format seq", "bucket --buckets 1, --format mapfile",
        "sort, --format seq --output-dialect hive"
  })
  void aDatasetKeepsNullsAndEmptyStringsApart(String command, String output) throws IOException {
    Path dump = file("dump", "b\t\\N\n\\N\t\\N\n\t\nNULL\t\"\n");
    Path set = path("set");
    Joist.run(
            command.split(" "),
            dump,
            "--dialect",
            "postgres",
            "--columns",
            "k,v",
            "--key",
            "k",
            output.split(" "),
            "-o",
            set)
        .ok();
    Joist.run("verify", set).ok();
    assertThat(Joist.run("cat", set, "--output-dialect", "postgres").ok().lines())
        .containsExactlyInAnyOrderElementsOf(Files.readAllLines(dump));
    assertThat(Joist.run("get", set, "b", "--output-dialect", "postgres").ok().out())
        .isEqualTo("b\t\\N\n");
    assertThat(set.resolve("_manifest.json"))
        .content()
        .contains("\"version\" : " + (output.contains("--output-dialect") ? 3 : 2));
  }

  @ParameterizedTest
  @CsvSource({"s, csv", "n, csv", "b, tsv", "s, seq", "n, seq"})
  void typedRowsKeepTheirNullsAndOrderInADatasetOfText(String key, String format)
      throws IOException {
    Path typed =
        file(
            "in.jsonl",
            "{\"s\":\"10\",\"n\":10,\"b\":true}\n{\"s\":\"\",\"n\":9,\"b\":false}\n{\"s\":null}\n{\"s\":\"9\",\"n\":-1}\n");
    Joist.run("sort", typed, "--key", key, "--format", format, "-o", path("set")).ok();
    Joist.run("verify", path("set")).ok();
    assertThat(Joist.run("cat", path("set"), "--output-dialect", "postgres").ok().lines())
        .containsExactlyInAnyOrder("10\t10\ttrue", "\t9\tfalse", "\\N\t\\N\t\\N", "9\t-1\t\\N");
  }

  @Test
  void typedColumnsWithNoEmptyStringNeedNoNewManifest() throws IOException {
    Path input = file("in.csv", "n,day\n10,2021-03-04\n,\"\"\n9,\n");
    Joist.run("sort", input, "--types", "n:int,day:date", "--key", "n", "-o", path("set")).ok();
    Joist.run("verify", path("set")).ok();
    assertThat(Joist.run("cat", path("set"), "--output-null", "-").ok().out())
        .isEqualTo("n,day\n9,-\n10,2021-03-04\n-,-\n");
    assertThat(path("set/_manifest.json")).content().contains("\"version\" : 1");
  }

  @ParameterizedTest
  @ValueSource(strings = {"postgres", "mysql", "spark"})
  void randomValuesSurviveADialectInTinySplits(String dialect) throws IOException {
    Random random = new Random(12);
    StringBuilder csv = new StringBuilder();
    for (int row = 0; row < 200; row++) {
      String value =
          random
              .ints(random.nextInt(6), 0, 10)
              .mapToObj(i -> "\\\"\n\r\t,N.\0é".substring(i, i + 1))
              .collect(joining());
      csv.append(row + ",\"" + value.replace("\"", "\"\"") + ",\"\n");
    }
    byte[] written =
        Joist.run("cat", file("in.csv", csv.toString()), "--no-header", "--output-dialect", dialect)
            .ok()
            .bytes();
    assertThat(
            Joist.run(
                    "convert",
                    file("dump", written),
                    "--dialect",
                    dialect,
                    "--split-bytes",
                    37,
                    "--format",
                    "csv")
                .ok()
                .out())
        .isEqualTo(csv.toString());
  }

  @Test
  void hivesSequenceFilesAreTables() throws IOException {
    writeAsHive("table/000000_0");
    writeAsHive("table/000001_0", "2\1\"b", "1\1\\N", "3\1two\nlines");
    assertThat(Joist.run("sort", path("table"), "--key", "1").ok().out())
        .isEqualTo("1,\n2,\"\"\"b\"\n3,\"two\nlines\"\n");
    assertThat(
            Joist.run(
                    "cat",
                    path("table"),
                    "--columns",
                    "id,v,w",
                    "--delimiter",
                    "\\x01",
                    "--ragged",
                    "--where",
                    "id = 1")
                .ok()
                .out())
        .isEqualTo("id,v,w\n1,,\n");
    assertThat(Joist.run("cat", path("table"), "--bytes", "hex", "--limit", 1).ok().out())
        .isEqualTo("\t2\1\"b\n");
  }

  @Test
  void hivesSequenceFilesAreWrittenOnRequestOrFromTheirLike() throws IOException {
    Joist.run(
            "convert", file("a.csv", "id,v\n1,\n"), "--output-dialect", "hive", "-o", path("o.seq"))
        .ok();
    Joist.run("convert", path("o.seq"), "--codec", "deflate", "-o", path("again.seq")).ok();
    try (SequenceFile.Reader reader =
        new SequenceFile.Reader(
            new Configuration(), SequenceFile.Reader.file(hadoopPath("again.seq")))) {
      BytesWritable key = new BytesWritable();
      Text value = new Text();
      assertThat(reader.next(key, value)).isTrue();
      assertThat(key.getLength() + ":" + value).isEqualTo("0:1\1\\N");
    }
  }

  private org.apache.hadoop.fs.Path hadoopPath(String name) {
    return new org.apache.hadoop.fs.Path(path(name).toUri());
  }

  private void writeAsHive(String name, String... rows) throws IOException {
    try (SequenceFile.Writer writer =
        SequenceFile.createWriter(
            new Configuration(),
            SequenceFile.Writer.file(hadoopPath(name)),
            SequenceFile.Writer.keyClass(BytesWritable.class),
            SequenceFile.Writer.valueClass(Text.class))) {
      for (String row : rows) {
        writer.append(new BytesWritable(), new Text(row));
      }
    }
  }
}
