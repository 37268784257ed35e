package dev.joist.inputs;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.joist.testing.Joist;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Steps take a batch at a time, so they meet bad rows out of order. Users must not notice. */
class BadRowsInBatchesTest extends InFolder {
  /**
   * Row 1400 fails as its key is made, 1402 in a computed column, and 1404 in the filter before
   * both. The filter leaves out the odd rows, so the failing value of 1401 is never used.
   */
  private static String row(int id) {
    return "%d,%s,%d,%d\n"
        .formatted(
            id,
            id == 1400 ? "x" : id,
            id == 1401 || id == 1402 ? 0 : 1,
            id == 1404 ? 0 : 1 + id % 2);
  }

  @ParameterizedTest
  @CsvSource({
    "csv, line 1401",
    "jsonl, line 1400",
    "orc, row 1400 of",
    "parquet, row 1400",
    "avro, the block at"
  })
  void theyAreReportedInTheOrderOfTheFile(String format, String place) throws IOException {
    Path text =
        file(
            "text.csv",
            "id,k,a,b\n"
                + IntStream.rangeClosed(1, 3000)
                    .mapToObj(BadRowsInBatchesTest::row)
                    .collect(joining()));
    Path in = path("in." + format);
    Joist.run("convert", text, "--types", "id:int64,k:string,a:int64,b:int64", "-o", in).ok();
    List<Object> job =
        List.of(
            "sort",
            in,
            "--filter",
            "2 // b = 2",
            "--add",
            "q = id // a",
            "--key",
            "k:int",
            "-o",
            path("out.csv"));

    assertThat(Joist.run(job).err()).contains("in." + format + ", " + place, "'x'");

    assertThat(Joist.run(job, "--rejects", path("bad.csv")).ok().err())
        .contains("3 rejected", "1,497 out");

    assertThat(Files.readAllLines(path("bad.csv")))
        .satisfiesExactly(
            header -> assertThat(header).contains("reason"),
            first -> assertThat(first).contains("1400", "'x'"),
            second -> assertThat(second).contains("1402", "division by zero"),
            third -> assertThat(third).contains("1404", "division by zero"));
  }
}
