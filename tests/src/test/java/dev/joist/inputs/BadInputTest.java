package dev.joist.inputs;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.joist.testing.Joist;
import dev.joist.testing.Joist.Runner;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Each kind of bad input gives one line and its status, and no output. */
class BadInputTest extends InFolder {
  private void refused(Runner runner, Path input, String key, int status, String... pieces) {
    // One partition takes no sample, so that the fault is met by a worker.
    assertThat(
            runner
                .run(
                    "sort",
                    input,
                    "--key",
                    key,
                    "--partitions",
                    1,
                    "--split-bytes",
                    4000,
                    "-o",
                    path("out"))
                .fails(status, pieces)
                .out())
        .isEmpty();
    assertThat(path("out")).doesNotExist();
  }

  @ParameterizedTest
  @EnumSource
  void aWrongCallIsRefusedBeforeAnythingRuns(Runner runner) throws IOException {
    Path good = file("good.csv", "id,v\n1,a\n");
    refused(runner, path("gone.csv"), "id", 1, "gone.csv", "no such file");
    refused(runner, path("*.tsv"), "id", 1, "matches no file");
    refused(runner, good, "name", 2, "good.csv", "'name'", "'id', 'v'");
    refused(runner, good, "id:integer", 2, "'integer'", "int");
    refused(runner, file("good.dat", "id,v\n"), "id", 2, "--input-format");
    runner.run("sort", "", "--key", "id").fails(2, "empty");
    runner.run("sort", good, "--key", "id", "-o", good).fails(2, "exists", "--overwrite");
    assertThat(good).hasContent("id,v\n1,a\n");
  }

  @ParameterizedTest
  @EnumSource
  void aBadRowIsNamedByFileLineAndValue(Runner runner) throws IOException {
    String top = "id,v\n" + numbered(1000);
    refused(
        runner,
        file("a.csv", top + "7,b,c\n8,d\n"),
        "id",
        1,
        "a.csv, line 1002",
        "found 3",
        "7,b,c");
    refused(runner, file("b.csv", top + "7,\"b\n8,d\n"), "id", 1, "b.csv, line 1002", "not closed");
    refused(
        runner,
        file("c.csv", top + "x7,b\n"),
        "id:int",
        1,
        "c.csv, line 1002",
        "'id'",
        "'x7'",
        "int");
    refused(
        runner,
        file("d.csv", (top + "caf\u00e9,b\n").getBytes(ISO_8859_1)),
        "id",
        1,
        "d.csv, line 1002",
        "--encoding");
  }

  @ParameterizedTest
  @EnumSource
  void aCutGzipFileIsNoShorterFile(Runner runner) throws IOException {
    byte[] whole = gzip("id,v\n" + numbered(30_000));
    refused(
        runner, file("cut.csv.gz", Arrays.copyOf(whole, whole.length - 9)), "id", 1, "cut.csv.gz");
  }

  @ParameterizedTest
  @EnumSource
  void aFailedJoinPrintsNoRows(Runner runner) throws IOException {
    Path left = file("left.csv", "id,v\n" + numbered(1000) + "x,b\n");
    Path right = file("right.csv", "id,w\n1,a\n");
    assertThat(
            runner
                .run("join", left, right, "--on", "id:int", "--strategy", "cogroup")
                .fails(1, "left.csv, line 1002")
                .out())
        .isEmpty();
  }

  @Test
  void filesOfOtherColumnsAreNotReadTogether() throws IOException {
    Joist.run("cat", file("a.csv", "id,v\n1,a\n"), file("b.csv", "id,w\n2,b\n"))
        .fails(1, "b.csv", "'w'", "a.csv");
  }

  @Test
  void aFolderThatIsStillBeingWrittenIsRefused() throws IOException {
    file("in/part-0.csv", "id\n1\n");
    Files.createDirectory(path("in/_temporary"));
    Joist.run("cat", path("in")).fails(1, "_temporary");
    Joist.run("cat", path("in/part-*")).fails(1, "_temporary");
  }

  @Test
  void standardInputIsCalledByItsName() {
    Joist.withInput(
            "id,v\n1\n".getBytes(UTF_8), "sort", "-", "--input-format", "csv", "--key", "id")
        .fails(1, "standard input, line 2");
  }
}
