package dev.joist.inputs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.ObjectMapper;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.NamedCsvRecord;
import dev.joist.testing.Joist;
import dev.joist.testing.Joist.Result;
import dev.joist.testing.Joist.Runner;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Where rows come from, and in which formats. */
class SourcesTest extends InFolder {
  @Test
  void aFolderIsReadInNameOrderWithoutItsMarkers() throws IOException {
    file("in/b/deep.csv", "v,id\nc,3\n");
    file("in/a.csv", "id,v\n1,a\n2,b\n");
    file("in/c.csv", "");
    file("in/d.csv", "ID , V\n");
    file("in/e.CSV.GZ", gzip("id;v\n4;d\n"));
    file("in/_SUCCESS", "");
    file("in/.a.csv.crc", "crc");
    file("in/_logs/old.csv", "id,v\n9,z\n");
    assertThat(Joist.run("cat", path("in")).ok().out()).isEqualTo("id,v\n1,a\n2,b\n3,c\n4,d\n");
    assertThat(Joist.run("sort", path("in"), "--key", "v:desc").ok().out())
        .isEqualTo("id,v\n4,d\n3,c\n2,b\n1,a\n");
  }

  @Test
  void aWildcardNeverLeadsIntoAHiddenFolder() throws IOException {
    file("in/2020/a.csv", "id\n1\n");
    file("in/_trash/a.csv", "id\n2\n");
    assertThat(Joist.run("cat", path("in/*/a.csv")).ok().out()).isEqualTo("id\n1\n");
    assertThat(Joist.run("cat", path("in/_trash/*.csv")).ok().out()).isEqualTo("id\n2\n");
  }

  @Test
  void aNameWithOddCharactersIsNoPattern() throws IOException {
    file("my files (2)/a[1]: 50% \u7ed1.csv", "id\n1\n");
    assertThat(Joist.run("cat", path("my files (2)")).ok().out()).isEqualTo("id\n1\n");
    assertThat(
            Joist.run("sort", path("my files (2)/a[1]: 50% \u7ed1.csv"), "--key", "id").ok().out())
        .isEqualTo("id\n1\n");
  }

  @Test
  void standardInputAndPipesAreRead() throws Exception {
    byte[] rows = "id\n2\n1\n".getBytes(UTF_8);
    assertThat(
            Joist.withInput(rows, "sort", "-", "--input-format", "csv", "--key", "id").ok().out())
        .isEqualTo("id\n1\n2\n");
    Path pipe = path("pipe.csv");
    assertThat(new ProcessBuilder("mkfifo", pipe.toString()).start().waitFor()).isZero();
    CompletableFuture<Result> sort =
        CompletableFuture.supplyAsync(() -> Joist.run("sort", pipe, "--key", "id"));
    Files.write(pipe, rows);
    assertThat(sort.get().ok().out()).isEqualTo("id\n1\n2\n");
  }

  @Test
  void bzip2IsReadInSplits() throws IOException {
    String rows = "id,v\n" + numbered(3000);
    Joist.run("convert", file("in.csv", rows), "--split-bytes", 9000, "-o", path("in.csv.bz2"))
        .ok();
    assertThat(
            Joist.run("sort", path("in.csv.bz2"), "--key", "id", "--split-bytes", 1500).ok().out())
        .isEqualTo(rows);
  }

  @Test
  void eachTextFormatHasItsColumnsAndItsKey() throws IOException {
    assertThat(
            Joist.run("sort", file("a.tab", "id\tv\n2\t5\" pipe\n1\t\"a\tb\"\n"), "--key", "id")
                .ok()
                .out())
        .isEqualTo("id\tv\n1\t\"a\tb\"\n2\t5\" pipe\n");
    assertThat(Joist.run("sort", file("a.log", "b,\"\n\n10\n9\n")).ok().out())
        .isEqualTo("9\n10\nb,\"\n\n");
    assertThat(
            Joist.run("sort", file("kv", "b\t1\t2\na\t\"x\n"), "--input-format", "kv").ok().out())
        .isEqualTo("a\t\"x\nb\t1\t2\n");
    assertThat(
            Joist.run(
                    "sort",
                    file("fixed", "1950 +22\n1949 -11\n"),
                    "--layout",
                    "year:1-4,temp:5-8",
                    "--key",
                    "temp:int")
                .ok()
                .out())
        .isEqualTo("year,temp,line\n1949,-11,1949 -11\n1950,+22,1950 +22\n");
    String nine = "9         " + "x".repeat(90);
    String ten = "10        " + "y".repeat(90);
    Path tera = file("tera", nine + ten);
    assertThat(Joist.run("sort", tera, "--input-format", "tera").ok().out()).isEqualTo(ten + nine);
    assertThat(Joist.run("sort", tera, "--input-format", "tera", "--select", "key").ok().out())
        .isEqualTo("10        \n9         \n");
  }

  @Test
  void csvSpectrumReadsToItsJson() throws IOException {
    Path spectrum = Joist.data("csv-spectrum");
    try (Stream<Path> files = Files.list(spectrum.resolve("csvs"))) {
      List<Path> all = files.toList();
      assertThat(all).isNotEmpty();
      for (Path csv : all) {
        String name = csv.getFileName().toString().replace(".csv", "");
        List<Map<String, String>> expected =
            new ObjectMapper()
                .readValue(
                    spectrum.resolve("json/" + name + ".json").toFile(), new TypeReference<>() {});
        // By way of TSV, each field is taken apart and quoted anew.
        Joist.run("convert", csv, "-o", path(name + ".tsv")).ok();
        for (Path input : List.of(csv, path(name + ".tsv"))) {
          String printed = Joist.run("cat", input, "--format", "csv").ok().out();
          assertThat(
                  CsvReader.builder().ofNamedCsvRecord(printed).stream()
                      .map(NamedCsvRecord::getFieldsAsMap))
              .as(input.toString())
              .containsExactlyElementsOf(expected);
        }
      }
    }
  }

  @Test
  void aQuotedLineBreakIsReadRightWhereverASplitEnds() throws IOException {
    String rows = "k,v\n1,\"x\n2,y\"\n3,z\n";
    Path input = file("in.csv", rows);
    for (int bytes = 1; bytes < rows.length(); bytes++) {
      assertThat(Joist.run("sort", input, "--key", "k", "--split-bytes", bytes).ok().out())
          .isEqualTo(rows);
    }
  }

  @ParameterizedTest
  @EnumSource
  void quotedTextThatLooksLikeRowsIsReadAgainUnsplit(Runner runner) throws IOException {
    String rows = "k,v\n1,\"" + "x,looks like a row\n".repeat(120_000) + "\"\n3,z\n";
    Path input = file("in.csv", rows);
    // Under the second key, a false row is also a bad one.
    for (String key : List.of("k", "k:int")) {
      runner
          .run(
              "sort",
              input,
              "--key",
              key,
              "--split-bytes",
              300_000,
              "--overwrite",
              "-o",
              path("out.csv"))
          .ok();
      assertThat(Files.readString(path("out.csv")).equals(rows)).isTrue();
    }
  }
}
