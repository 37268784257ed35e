package dev.joist.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.joist.Quantities;
import dev.joist.testing.Joist;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReportPageTest {
  private static final String MARKUP = "<img src=x onerror=alert(1)>&amp;";

  @TempDir Path folder;

  @Test
  void aPageShowsEachJobAndItsParts() throws IOException {
    Path page = folder.resolve("report.html");
    Path examples = Joist.root().resolve("examples");

    Joist.run(
            "join",
            examples.resolve("sales.csv"),
            examples.resolve("stores.csv"),
            "--on",
            "store_id",
            "--limit",
            3,
            "--report",
            page)
        .ok();
    assertThat(page)
        .content()
        .contains("<span class=done>", "id=job-2", "48 → 40 rows", "40 → 3 rows")
        .containsOnlyOnce("class=edge");

    Joist.run(
            "sort",
            examples.resolve("sales.csv"),
            "--key",
            "sale_id",
            "--partitions",
            4,
            "-o",
            folder.resolve("out"),
            "--report",
            page)
        .ok();
    String html = Files.readString(page);
    try (Stream<Path> files = Files.list(folder.resolve("out"))) {
      assertThat(files.filter(file -> file.getFileName().toString().startsWith("part-")))
          .hasSize(4)
          .allSatisfy(
              part ->
                  assertThat(html)
                      .contains("title='" + Quantities.bytes((double) Files.size(part)) + "'"));
    }
    assertThat(html).doesNotContain("job-2", "http:", "https:", "src=", "<script", "<link");
  }

  @Test
  void aUsersTextStaysText() throws IOException {
    Path in = Files.writeString(folder.resolve("<img>.csv"), "<img>\n" + MARKUP + "\n");
    Path page = folder.resolve("report.html");

    Joist.run(
            "sort",
            in,
            "--key",
            "1",
            "--header",
            "--max-rows",
            0,
            "-o",
            folder.resolve("<img>"),
            "--report",
            page)
        .fails(1, MARKUP);

    assertThat(page)
        .content()
        .contains(
            "<span class=failed>", "did not finish", "&lt;img src=x onerror=alert(1)&gt;&amp;amp;")
        .doesNotContain("<img");
  }

  @Test
  void anotherPageIsNotReplaced() throws IOException {
    Path page = Files.writeString(folder.resolve("index.html"), "<!DOCTYPE html><p>Mine");

    Joist.run("gen", "tera", "--rows", 1, "-o", folder.resolve("out"), "--report", page)
        .fails(2, "not an earlier report");
  }
}
