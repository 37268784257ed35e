package dev.joist.inputs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.joist.cli.Main;
import dev.joist.cli.options.Terminal;
import dev.joist.testing.Joist;
import dev.joist.testing.Joist.Runner;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What stops a nightly job from publishing a wrong result, and what tells its scheduler. */
class GuardsTest extends InFolder {
  private static final String OLD = "id,name\n9,old\n";
  private Path input;
  private Path output;

  @BeforeEach
  void writeFiles() throws IOException {
    input = file("in/a.csv", "id,name\n2,b\n1,a\n");
    output = file("out.csv", OLD);
  }

  private Joist.Result sort(Runner runner, Object... arguments) {
    return runner.run("sort", arguments, "--key", "id", "-o", output, "--overwrite", "--quiet");
  }

  private JsonNode report() throws IOException {
    return new ObjectMapper().readTree(path("report.json").toFile());
  }

  /**
   * Standard input is read once the inputs before it have been opened, which is when this makes its
   * change.
   */
  @ParameterizedTest
  @CsvSource({
    "direct,replace",
    "direct,truncate",
    "direct,append",
    "direct,delete",
    "flink,replace"
  })
  void anInputThatChangesFailsTheJob(String runner, String change) throws IOException {
    Files.writeString(input, "id,name\n" + numbered(1000));
    InputStream changing =
        new ByteArrayInputStream("id,name\n3,c\n".getBytes(UTF_8)) {
          @Override
          public void close() throws IOException {
            String rows = Files.readString(input);
            switch (change) {
              case "replace" ->
                  Files.move(
                      Files.setLastModifiedTime(
                          file("next.csv", rows.replace("row", "new")),
                          Files.getLastModifiedTime(input)),
                      input,
                      StandardCopyOption.ATOMIC_MOVE);
              case "truncate" -> Files.writeString(input, rows.substring(0, 5000));
              case "append" -> Files.writeString(input, rows + "7,late\n");
              default -> Files.delete(input);
            }
          }
        };
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    String[] call = {
      "sort",
      input.toString(),
      "-",
      "--input-format",
      "csv",
      "--key",
      "id",
      "--runner",
      runner,
      "-o",
      output.toString(),
      "--overwrite"
    };
    int status =
        Main.run(
            call,
            new Terminal(
                changing,
                OutputStream.nullOutputStream(),
                new PrintStream(err, true, UTF_8),
                false));
    new Joist.Result(status, new byte[0], err.toString(UTF_8))
        .fails(1, "a.csv", change.equals("delete") ? "" : "changed while");
    assertThat(output).hasContent(OLD);
  }

  @ParameterizedTest
  @ValueSource(strings = {"export/part-0.csv", "export", "export/*.csv", "empty.csv.gz"})
  void aFailedExportReplacesNothing(String name) throws IOException {
    file("export/part-0.csv", "");

    file("empty.csv.gz", gzip(""));
    sort(Runner.DIRECT, path(name)).fails(1, "--min-rows 0");
    assertThat(output).hasContent(OLD);
  }

  @Test
  void anExportThatIsMeantToBeEmptyIsPublished() throws IOException {
    Path empty = file("export/part-0.csv", "");
    file("export/_SUCCESS", "");
    Path header = file("header.csv", "id,name\n");
    for (List<?> input :
        List.of(
            List.of(empty, "--min-rows", 0),
            List.of(path("export")),
            List.of(path("export/part-*")),
            List.of(header))) {
      Files.writeString(output, OLD);
      sort(Runner.DIRECT, input).ok();
      assertThat(output).content().doesNotContain("old");
    }
  }

  @ParameterizedTest
  @EnumSource(Runner.class)
  void tooFewRowsAreNotPublished(Runner runner) throws IOException {
    sort(runner, input, "--min-rows", 3, "--report", path("report.json"))
        .fails(1, "2 rows", "--min-rows 3");
    assertThat(output).hasContent(OLD);
    assertThat(report().get("status").asText()).isEqualTo("failed");
    assertThat(report().get("error").asText()).contains("--min-rows 3");
    sort(runner, input, "--min-rows", 2).ok();
    assertThat(output).hasContent("id,name\n1,a\n2,b");
  }

  @ParameterizedTest
  @EnumSource(Runner.class)
  void tooManyBadRowsAreNotPublished(Runner runner) throws IOException {
    Files.writeString(input, "id,name\n" + numbered(10) + "1,a,extra\n2,b,extra\n");
    List<Object> options =
        List.of(input, "--rejects", path("bad.csv"), "--report", path("report.json"));
    sort(runner, options, "--max-rejects", 1).fails(1, "2 bad rows", "--max-rejects 1");
    assertThat(output).hasContent(OLD);
    assertThat(path("bad.csv")).doesNotExist();
    sort(runner, options, "--max-rejects", 2).ok();
    JsonNode report = report();
    assertThat(report.fieldNames())
        .toIterable()
        .containsExactly(
            "status",
            "error",
            "step",
            "rowsIn",
            "rowsOut",
            "rejected",
            "notes",
            "plan",
            "jobs",
            "seconds");
    assertThat(report.get("status").asText()).isEqualTo("done");
    assertThat(report.get("error").isNull()).isTrue();
    assertThat(List.of(report.get("rowsOut").asLong(), report.get("rejected").asLong()))
        .containsExactly(10L, 2L);
    assertThat(report.get("plan")).isNotEmpty();
  }

  @Test
  void guardsThatCannotWorkAreRefused() {
    sort(Runner.DIRECT, input, "--max-rejects", 1).fails(2, "needs --rejects");
    sort(Runner.DIRECT, input, "--min-rows", -1).fails(2, "--min-rows");
  }

  @ParameterizedTest
  @CsvSource({"DIRECT,in", "FLINK,in/*.csv"})
  void aFolderMustHaveSucceededIfThatIsAskedFor(Runner runner, String name) throws IOException {
    sort(runner, path(name), "--require-success").fails(1, "holds no _SUCCESS");
    file("in/_SUCCESS", "");
    sort(runner, path(name), "--require-success").ok();
  }

  @Test
  void aReportReplacesOnlyAReport() throws IOException {
    sort(Runner.DIRECT, input, "--report", input).fails(2, "not an earlier report");
    sort(Runner.DIRECT, input, "--report", path("none/r.json")).fails(2, "no such folder");
    Files.delete(output);
    sort(Runner.DIRECT, input, "--report", output).fails(2, "not an earlier report");
    assertThat(output).hasContent("id,name\n1,a\n2,b");
  }

  @Test
  void aWrongCallLeavesNoEarlierSuccessInTheReport() throws IOException {
    sort(Runner.DIRECT, input, "--report", path("report.json")).ok();
    assertThat(report().get("rowsIn").asLong()).isEqualTo(2);
    sort(Runner.DIRECT, path("missing.csv"), "--report", path("report.json"))
        .fails(1, "no such file");
    assertThat(report().get("status").asText()).isEqualTo("failed");
  }
}
