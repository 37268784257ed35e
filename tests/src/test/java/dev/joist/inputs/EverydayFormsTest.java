package dev.joist.inputs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.joist.testing.Joist;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Files as spreadsheets, jq and Python write them, and calls as people mistype them. */
class EverydayFormsTest {
  @TempDir Path folder;

  private Path file(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text);
  }

  private List<String> cat(String name, String text) throws IOException {
    return Joist.run("cat", file(name, text), "--format", "csv").ok().lines();
  }

  @Test
  void separatorsAtTheEndOfEveryLineMakeNoColumn() throws IOException {
    assertThat(cat("a.csv", "id,v,\n1,a,\n2,,\n")).containsExactly("id,v", "1,a", "2,");
    assertThat(cat("b.csv", "id,v,,\n1,a,,\n2,,,\n")).containsExactly("id,v", "1,a", "2,");
  }

  @Test
  void aLateValueKeepsTheUnnamedColumnInAllFiles() throws IOException {
    String text = "id,v,\n" + "2,a,\n".repeat(200) + "1,b,late\n";
    assertThat(cat("a.csv", text)).startsWith("id,v,", "2,a,").endsWith("1,b,late");
    file("b.csv", "id,v,\n3,c,\n");
    assertThat(Joist.run("sort", folder, "--key", "id").ok().lines())
        .startsWith("id,v,", "1,b,late")
        .endsWith("3,c,");
  }

  @Test
  void titlesOfOneCellAreSkipped() throws IOException {
    for (String title : List.of("People\n", "Our people\nBy town\n", "Our people,\n")) {
      assertThat(cat("a.csv", title + "name,town\nAda,Bath\nBo,York\n"))
          .containsExactly("name,town", "Ada,Bath", "Bo,York");
    }
  }

  @Test
  void aDoubtfulHeaderNamesTheLinesToSkip() throws IOException {
    Joist.run("cat", file("a.csv", "Sales, by year, in full\nid,v\n1,a\n2,b\n"))
        .fails(1, "--skip-lines 1");
    Joist.run("cat", file("b.csv", "Sales,,\ntown,2019,2020\nBath,1,2\n"))
        .fails(1, "--skip-lines 1");
    Joist.run(
            "convert",
            file("c.csv", "left,right\nx,y\n1,2\n3,4\n"),
            "-o",
            folder.resolve("c.jsonl"))
        .fails(1, "--skip-lines 1");
  }

  @Test
  void objectsMayTakeSeveralLines() throws IOException {
    String text = "{\n  \"a\": 1,\n  \"s\": \"}\"\n}\n{\n  \"a\": 2\n}\n";
    assertThat(cat("a.json", text)).containsExactly("a,s", "1,}", "2,");
    Joist.run("cat", file("b.json", text + "{\n  \"a\": 3")).fails(1, "line 8", "ends before");
  }

  @Test
  void bareNanAndInfinityAreDoubles() throws IOException {
    Path file = file("a.jsonl", "{\"x\":NaN}\n{\"x\":0.1}\n{\"x\":Infinity}\n{\"x\":-Infinity}\n");
    assertThat(Joist.run("sort", file, "--key", "x", "--format", "csv").ok().lines())
        .containsExactly("x", "-Infinity", "0.1", "Infinity", "NaN");
    Joist.run("sort", file("b.jsonl", "{\"x\":9007199254740993}\n{\"x\":NaN}\n"), "--key", "x")
        .fails(1, "line 1", "--types");
  }

  @Test
  void anUnknownOptionIsNamedWhereverItStands() {
    Joist.run("merge", "a", "b", "--key", "id", "--nosuch", "x", "-o", "out")
        .fails(2, "no option '--nosuch'");
    Joist.run("-q", "sort", "a").fails(2, "'-q' before the command");
  }
}
