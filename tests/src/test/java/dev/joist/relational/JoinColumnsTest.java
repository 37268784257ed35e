package dev.joist.relational;

import static dev.joist.relational.Rows.pick;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.joist.testing.Joist;
import dev.joist.testing.Joist.Result;
import dev.joist.testing.Joist.Runner;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a joined row holds, and what the summary says of keys that nearly match. */
class JoinColumnsTest {
  private static final List<String> VALUES =
      List.of("", "", " ", "x", "a,b", "a\tb", "\"q\"", "say \"hi\"", "two\nlines", "é", "\\N");
  private static final List<String> KEYS =
      List.of("", "\\N", "1", "2", "07", "7", "a,b", "\"", "t\tu", " ", "ü");

  @TempDir Path folder;

  private Result join(String left, String right, Object... options) throws IOException {
    return Runner.DIRECT.run(
        "join",
        Joins.file(folder.resolve("a.csv"), left.split(" / ")),
        Joins.file(folder.resolve("b.csv"), right.split(" / ")),
        options);
  }

  static IntStream seeds() {
    return IntStream.range(0, 40);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void selectsFiltersAndFillsAsSqlDoes(int seed) throws Exception {
    Random random = new Random(seed * 7919L);
    Rows left =
        Rows.generate(
            List.of("v", "id", "n"),
            random.nextInt(30),
            row -> List.of(pick(random, VALUES), pick(random, KEYS), "" + row));
    Rows right =
        Rows.generate(
            List.of("m", "v", "ref"),
            random.nextInt(30),
            row -> List.of("" + row, pick(random, VALUES), pick(random, KEYS)));
    Map<String, String> columns =
        Map.of("v", "l.v", "id", "coalesce(l.id, r.ref)", "n", "l.n", "m", "r.m", "v_2", "r.v");
    List<String> selected = new ArrayList<>(List.of("v", "id", "n", "m", "v_2"));
    List<Object> options = new ArrayList<>();
    if (seed % 4 > 0) {
      Collections.shuffle(selected, random);
      selected = selected.subList(0, 1 + random.nextInt(3));
      options.addAll(List.of("--select", String.join(",", selected)));
    }
    String type = pick(random, List.of("inner", "left", "right", "full", "full"));
    Path output = folder.resolve(pick(random, List.of("out.csv", "out.tsv")));

    Runner.DIRECT
        .run(
            "join",
            left.writeTo(folder.resolve(pick(random, List.of("a.csv", "a.tsv")))),
            right.writeTo(folder.resolve(pick(random, List.of("b.csv", "b.tsv")))),
            "--on",
            "id=ref",
            "--type",
            type,
            "--strategy",
            pick(random, List.of("auto", "cogroup", "tagged", "broadcast")),
            "--split-bytes",
            100 + random.nextInt(300),
            "-o",
            output,
            options,
            "--null",
            "\\N",
            "--where",
            "n >= 3",
            "--for",
            2,
            "--where",
            "m != 10")
        .ok();

    try (Sql sql = new Sql().load("a", left).load("b", right)) {
      Rows expected =
          sql.query(
              "SELECT %s FROM (SELECT * FROM a WHERE n + 0 >= 3) l %s JOIN (SELECT * FROM b WHERE m != '10') r ON id = ref AND id != '\\N'"
                  .formatted(
                      selected.stream()
                          .map(name -> columns.get(name) + " AS " + name)
                          .collect(joining(",")),
                      type));
      Rows.parse(Files.readString(output), output.toString().endsWith(".tsv") ? '\t' : ',')
          .assertSameAs(expected, options);
      Rows.printedBy(Runner.DIRECT.run("convert", output, "--header", "--format", "csv"))
          .assertSameAs(expected, "read back");
    }
  }

  @Test
  void blankKeysMatchNothing() throws Exception {
    assertThat(join("k,v / ,a / 1,c", "k,w / ,x / 1,y", "--on", "k").ok().lines())
        .containsExactly("k,v,w", "1,c,y");
  }

  @Test
  void aTakenNameGetsItsInputsNumber() throws Exception {
    Path third = Joins.file(folder.resolve("c.csv"), "V,id,v_2", "d,1,e");

    assertThat(join("id,v / 1,a", "id,v / 1,c", third, "--on", "id").ok().lines())
        .containsExactly("id,v,v_2_2,V_3,v_2", "1,a,c,d,e");
  }

  @Test
  void leadingZerosMatterUnlessTheKeyIsANumber() throws Exception {
    assertThat(join("k / 007 / 7", "k,w / 007,x", "--on", "k").ok().lines())
        .containsExactly("k,w", "007,x");
    assertThat(
            join("k / 007 / 7", "k,w / +7,x / 08,y", "--on", "k:int", "--type", "full")
                .ok()
                .lines())
        .containsExactlyInAnyOrder("k,w", "007,x", "7,x", "08,y");
  }

  @Test
  void datesMatchAcrossSpellings() throws Exception {
    assertThat(
            join("d / 25/12/2021 / 01/02/2021", "d,w / 2021-02-01,x", "--on", "d:date")
                .ok()
                .lines())
        .containsExactly("d,w", "01/02/2021,x");
  }

  @Test
  void inputsWithoutHeadersGiveNumberedColumns() throws Exception {
    assertThat(
            join("1,a / 2,b", "x,2", "--no-header", "--on", "1=2", "--select", "3,1").ok().lines())
        .containsExactly("x,2");
  }

  @Test
  void aHeaderIsKeptWhenTheFirstFormatHasNone() throws Exception {
    Path words = Joins.file(folder.resolve("words.txt"), "pear", "plum");
    Path prices = Joins.file(folder.resolve("prices.csv"), "fruit,price", "plum,3");

    assertThat(
            Runner.DIRECT
                .run("join", words, prices, "--on", "line=fruit", "--format", "csv")
                .ok()
                .lines())
        .containsExactly("line,price", "plum,3");
  }

  @ParameterizedTest
  @ValueSource(strings = {"seq", "mapfile"})
  void theResultCanBeHadoopFiles(String format) throws Exception {
    Path output = folder.resolve("out");

    join(
            "k,v / 10,a / 9,\"b,\"",
            "k,w / 9,x / 3,y",
            "--on",
            "k:int",
            "--type",
            "full",
            "--format",
            format,
            "-o",
            output)
        .ok();

    Rows.printedBy(Joist.run("cat", output))
        .assertSameAs(Rows.of("k,v,w", "3,,y", "9,\"b,\",x", "10,a,"), format);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      ignoreLeadingAndTrailingWhitespace = false,
      quoteCharacter = '`',
      value = {
        "007 / 008|7 / 8|'007'|'7': they would match with --on k:int",
        "7.0 / 8.5 / 9|7 / 8|'7.0'|'7': they would match with --on k:number",
        "ab  / cd |ab / cd|'ab '|'ab': they would match with --on k:trimmed",
        "007 / n/a|7 / 8|'007'|'7': they would match with --on k:int, and --null for values such as 'n/a'",
        "ab / cd|AB / CD|'ab'|'AB': they would match with --on k:nocase"
      })
  void keysThatAreSpelledDifferentlyAreShown(String left, String right, String first, String second)
      throws Exception {
    Result result = join("k / " + left, "k / " + right, "--on", "k").ok();

    assertThat(result.lines()).containsExactly("k");
    assertThat(result.err()).contains("a.csv has keys such as " + first, "b.csv such as " + second);
  }

  @Test
  void anOrdinaryJoinHasNoNotes() throws Exception {
    assertThat(join("k / DE / FR / NA", "k / FR / US / NA", "--on", "k").ok().err())
        .doesNotContain("note:");
  }

  @ParameterizedTest
  @ValueSource(strings = {"\\N", "NULL"})
  void undeclaredNullsNeverJoinWithoutAWord(String word) throws Exception {
    Result undeclared = join("k,v / " + word + ",a", "k,w / " + word + ",b", "--on", "k");
    Result declared =
        join("k,v / " + word + ",a", "k,w / " + word + ",b", "--on", "k", "--null", word).ok();

    undeclared.fails(1, "join each other", "--null");
    assertThat(declared.lines()).containsExactly("k,v,w");
    assertThat(declared.err()).doesNotContain("note:");
  }

  @Test
  void wrongCallsAreRefusedBeforeAnyPassRuns() throws Exception {
    Path third = Joins.file(folder.resolve("c.csv"), "j", "1");

    join("k / 1", "k / 1", "--on", "k=nope").fails(2, "b.csv has no column 'nope'");
    join("k / 1", "k / 1", "--on", "k:int=k:text").fails(2, "two types");
    join("k / 1", "k / 1", "--on", "k", "--on", "k").fails(2, "2 inputs need one --on");
    join("k / 1", "k / 1", "--on", "k", "--partitions", 0).fails(2, "--partitions must be");
    join("k / 1", "k / 1", third, "--on", "k=j").fails(2, "3 inputs need 2 times --on");
    join("k / x", "k / 1", third, "--on", "k:int", "--on", "nope=j").fails(2, "no column 'nope'");
  }

  @ParameterizedTest
  @EnumSource(Runner.class)
  void aKeyThatDoesNotFitItsTypeIsNamed(Runner runner) throws Exception {
    Path left = Joins.file(folder.resolve("a.csv"), "k", "1", "x");
    Path right = Joins.file(folder.resolve("b.csv"), "k", "1");

    runner
        .run("join", left, right, "--on", "k:int", "-o", folder.resolve("out"))
        .fails(1, "a.csv", "line 3", "'x'");

    assertThat(folder.toFile().list()).containsExactlyInAnyOrder("a.csv", "b.csv");
  }

  @Test
  void aFileOfNoBytesHasTheSelectedColumnsThatNoOtherInputHas() throws Exception {
    Path empty = Files.createFile(folder.resolve("empty.csv"));
    Path rows = Joins.file(folder.resolve("rows.csv"), "k,v", "1,a");
    List<String> options = List.of("--on", "k", "--type", "full", "--select", "k,v,v_2,w");

    assertThat(Runner.DIRECT.run("join", rows, empty, options).ok().lines())
        .containsExactly("k,v,v_2,w", "1,a,,");
    assertThat(Runner.DIRECT.run("join", empty, rows, options).ok().lines())
        .containsExactly("k,v,v_2,w", "1,,a,");
    Runner.DIRECT.run("join", rows, rows, options).fails(2, "the join has no column 'w'");
  }

  @Test
  void undeclaredNullsInTextWritablesAreRefusedToo() throws Exception {
    Path text = Joins.file(folder.resolve("a.txt"), "\\N\ta");
    Path records = folder.resolve("a.seq");
    Runner.DIRECT.run("convert", text, "--input-format", "kv", "-o", records).ok();

    Result undeclared = Runner.DIRECT.run("join", records, records, "--on", "key");
    Result declared =
        Runner.DIRECT.run("join", records, records, "--on", "key", "--null", "\\N").ok();

    undeclared.fails(1, "join each other");
    assertThat(declared.lines()).isEmpty();
    assertThat(declared.err()).doesNotContain("note:");
  }
}
