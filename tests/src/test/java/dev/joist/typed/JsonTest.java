package dev.joist.typed;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.joist.options.ReadOptions;
import dev.joist.table.Table;
import dev.joist.table.Write;
import dev.joist.testing.Joist;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.apache.beam.sdk.Pipeline;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JsonTest {
  /** More rows than a sample has. */
  private static final int MANY = 12_000;

  @TempDir Path folder;

  private Path file(String name, String text) throws IOException {
    Path file = folder.resolve(name);
    try (OutputStream stored = Files.newOutputStream(file);
        OutputStream out = name.endsWith(".gz") ? new GZIPOutputStream(stored) : stored) {
      out.write(text.getBytes(UTF_8));
    }
    return file;
  }

  private static String many() {
    return IntStream.range(0, MANY)
        .mapToObj(i -> "{\"id\":%d,\"pad\":\"%s\",\"u\":{\"a\":1}}\n".formatted(i, "x".repeat(80)))
        .collect(joining());
  }

  private static List<String> csv(Object... arguments) {
    return Joist.run("convert", arguments, "--format", "csv").ok().lines();
  }

  @Test
  void aSortKeepsEachRowsBytesAndOrdersNumbersByValue() throws IOException {
    String three = "{\"id\": 3, \"s\":\"a\\u00e9\", \"u\":{\"x\":1.50}}";
    String hundred = "{\"s\":\"\", \"id\":1e2}";
    String two = "  {\"id\":2.000000000000000000001,\"m\":[1, 2]}";
    Path input = file("a.jsonl", three + "\n\n" + hundred + "\r\n \n" + two);
    assertThat(Joist.run("sort", input, "--key", "id").ok().lines())
        .containsExactly(two, three, hundred);
  }

  @Test
  void fieldsBecomeColumnsAndNumbersKeepTheirDigits() throws IOException {
    Path input =
        file(
            "a.ndjson",
            """
            {"n":1.50,"s":"a\\u00e9\\n","b":true,"u":{"x":[1,null]},"m":1}
            {"n":123456789012345678901234567890,"u":{"y":"z"},"m":"one","late":null}
            """);
    assertThat(Joist.run("cat", input, "--format", "csv").ok().out())
        .isEqualTo(
            """
            n,s,b,u,m,late
            1.50,"aé
            ",true,"{""x"":[1,null],""y"":null}",1,
            123456789012345678901234567890,,,"{""x"":null,""y"":""z""}",\"""one\""",
            """);
    assertThat(Joist.run("cat", input, "--select", "k=m,u").ok().lines())
        .containsExactly("{\"k\":1,\"u\":{\"x\":[1,null]}}", "{\"k\":\"one\",\"u\":{\"y\":\"z\"}}");
  }

  @Test
  void valuesAreFoundWhereverTheParsersBufferEnds() throws IOException {
    List<String> rows =
        IntStream.range(7960, 8010)
            .mapToObj(
                n ->
                    "{\"p\":\"%s\",\"n\" : -12.5e3,\"o\":{\"a\":[true]},\"s\":\"é\\\"\",\"b\":false}"
                        .formatted("x".repeat(n)))
            .toList();
    assertThat(
            Joist.run("cat", file("a.jsonl", String.join("\n", rows)), "--select", "n,o,s,b")
                .ok()
                .lines())
        .hasSize(50)
        .containsOnly("{\"n\":-12.5e3,\"o\":{\"a\":[true]},\"s\":\"é\\\"\",\"b\":false}");
  }

  @Test
  void oneArrayGivesARowForEachElement() throws IOException {
    Path input =
        file("a.json.gz", "\uFEFF [\n {\n  \"a\": 1,\n  \"b\": \"x, \\\"]\"\n },\n {\"a\":0}\n]\n");
    assertThat(Joist.run("sort", input, "--key", "a").ok().lines())
        .containsExactly("{\"a\":0}", "{\"a\": 1,\"b\": \"x, \\\"]\"}");
    assertThat(Joist.run("cat", file("none.json", " [ ]\n")).ok().out()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "[{\"a\":1}",
        "[{\"a\":1},",
        "[{\"a\":1},]",
        "[{\"a\":1}] {\"a\":2}",
        "[{\"a\":1},7]",
        "[{\"a\":1},{\"a\":1\n2}]"
      })
  void aBrokenArrayIsAnError(String text) throws IOException {
    Joist.run("sort", file("a.json", text), "--key", "a").fails(1, "a.json, line 1");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{\"a\":2,",
        "{\"a\":2} x",
        "{\"a\":2}{\"a\":3}",
        "[1]",
        "null",
        "{\"a\":1,\"a\":2}",
        "{\"new\":1,\"a\":01}",
        "{\"a\":1,\"s\":\"\\x\"}"
      })
  void aLineThatIsNoObjectIsABadRow(String line) throws IOException {
    Path input = file("a.jsonl", "{\"a\":1,\"s\":\"x\"}\n\n" + line + "\n{\"a\":4,\"s\":\"y\"}\n");
    Joist.run("sort", input, "--key", "a").fails(1, "a.jsonl, line 3", "not a JSON object");
    assertThat(csv(input, "--rejects", folder.resolve("bad.csv")))
        .containsExactly("a,s", "1,x", "4,y");
  }

  @Test
  void aFileOfNothingButBadLinesIsNotTakenForEmpty() throws IOException {
    Joist.run("cat", file("a.json", "{\n  \"a\": 1,\n}\n")).fails(1, "line 1", "jq -c");
    Joist.run("cat", file("b.json", "{}\n")).fails(1, "no fields");
  }

  @Test
  void lateFieldsAndKindsAreKeptHoweverTheFileIsRead() throws IOException {
    String text = many() + "{\"id\":\"last\",\"late\":true}\n{\"u\":{\"b\":2},\"later\":5}\n";
    List<String> plain = csv(file("a.jsonl", text));
    assertThat(plain)
        .hasSize(MANY + 3)
        .startsWith("id,pad,u,late,later")
        .endsWith("\"\"\"last\"\"\",,,true,", ",,\"{\"\"a\"\":null,\"\"b\"\":2}\",,5");
    assertThat(Joist.run("cat", folder.resolve("a.jsonl"), "--format", "csv").ok().lines())
        .isEqualTo(plain);
    assertThat(csv(file("a.jsonl.gz", text))).isEqualTo(plain);
    assertThat(csv(folder.resolve("a.jsonl"), "--split-bytes", 100_000)).isEqualTo(plain);
  }

  @Test
  void linesMayHaveAnotherEncodingAndATitle() throws IOException {
    Path input =
        Files.write(folder.resolve("a.jsonl"), "[export]\n{\"s\":\"é\"}\n".getBytes(ISO_8859_1));
    assertThat(
            Joist.run("cat", input, "--encoding", "windows-1252", "--skip-lines", 1).ok().lines())
        .containsExactly("{\"s\":\"é\"}");
  }

  @Test
  void theLibraryFailsAtALateFieldUntilItIsStated() throws IOException {
    String input = file("a.jsonl", many() + "{\"late\":1}\n").toString();
    Path output = folder.resolve("out.jsonl");
    assertThatThrownBy(() -> run(Table.read(input).write(output.toString())))
        .hasMessageContainingAll("a.jsonl", "'late'", "withTypes");
    run(
        Table.read(ReadOptions.DEFAULT.withTypes(List.of("late:int")), input)
            .write(output.toString()));
    assertThat(Files.readAllLines(output))
        .hasSize(MANY + 1)
        .last()
        .asString()
        .contains("\"late\":1");
  }

  private static void run(Write write) {
    Pipeline pipeline = Pipeline.create();
    pipeline.apply(write);
    pipeline.run().waitUntilFinish();
  }

  @Test
  void aLateFieldCanBeTheKey() throws IOException {
    Path input = file("a.jsonl", many() + "{\"late\":1}\n");
    assertThat(Joist.run("sort", input, "--key", "late").ok().lines())
        .hasSize(MANY + 1)
        .contains("{\"late\":1}");
  }

  @Test
  void statedFieldsExistAndAreReadAsStated() throws IOException {
    Path input =
        file(
            "a.jsonl", "{\"p\":1.5,\"d\":\"2024-02-29\",\"z\":7}\n{\"p\":\"2\",\"z\":{\"k\":1}}\n");
    assertThat(
            Joist.run("cat", input, "--types", "P:decimal(5,2),d:date,z:text,absent:int")
                .ok()
                .lines())
        .containsExactly(
            "{\"p\":1.50,\"d\":\"2024-02-29\",\"z\":\"7\",\"absent\":null}",
            "{\"p\":2.00,\"d\":null,\"z\":\"{\\\"k\\\":1}\",\"absent\":null}");
    Joist.run("convert", input, "--types", "p:int").fails(1, "line 1", "'1.5'", "int32");
  }

  @Test
  void anObjectUsedAsAMapStaysJsonAndItsSiblingsDoNot() throws IOException {
    String text =
        IntStream.range(0, 1001)
            .mapToObj(i -> "{\"u\":{\"m\":{\"k%d\":1},\"id\":%<d}}\n".formatted(i))
            .collect(joining());
    assertThat(csv(file("a.jsonl", text + "{\"u\":{}}\n")))
        .endsWith(
            "\"{\"\"m\"\":{\"\"k1000\"\":1},\"\"id\"\":1000}\"",
            "\"{\"\"m\"\":null,\"\"id\"\":null}\"");
  }

  @Test
  void deepValuesStayJsonUpToALimit() throws IOException {
    String deep = "[".repeat(999) + "]".repeat(999);
    assertThat(csv(file("a.jsonl", "{\"a\":" + deep + "}\n"))).containsExactly("a", deep);
    Joist.run("cat", file("b.jsonl", "{\"a\":[" + deep + "]}\n")).fails(1, "line 1", "1,000 deep");
  }

  @Test
  void aSortedDatasetReadsBackVerifiesAndIsSearched() throws IOException {
    List<String> rows =
        List.of(
            "{\"k\":\"\",\"n\":10}",
            "{\"k\":\"a\", \"u\":{\"x\":1}}",
            "{\"n\":9,\"k\":\"b\"}",
            "{\"n\":1}");
    Path input = file("a.jsonl", String.join("\n", rows));
    for (String codec : List.of("none", "gzip")) {
      Path dataset = folder.resolve(codec);
      Joist.run("sort", input, "--key", "k", "--codec", codec, "-o", dataset).ok();
      Joist.run("verify", dataset).ok();
      assertThat(Joist.run("cat", dataset).ok().lines()).containsExactlyInAnyOrderElementsOf(rows);
      assertThat(Joist.run("get", dataset, "b").ok().lines()).containsExactly(rows.get(2));
    }
  }

  @Test
  void aDatasetKeepsItsTypes() throws IOException {
    Path input = file("a.jsonl", "{\"k\":1,\"n\":2.50,\"s\":\"7\",\"u\":{\"a \\\"b\":[true]}}\n");
    Joist.run("sort", input, "--key", "k", "-o", folder.resolve("sorted")).ok();
    assertThat(Joist.run("cat", folder.resolve("sorted"), "--add", "m = n + 1").ok().lines())
        .containsExactly("{\"k\":1,\"n\":2.50,\"s\":\"7\",\"u\":{\"a \\\"b\":[true]},\"m\":3.50}");
  }

  @Test
  void filesThatDifferInFieldsAndKindsAreOneTableAndKeepTheirBytes() throws IOException {
    Files.createDirectory(folder.resolve("in"));
    String first = "{\"id\": 1, \"n\": null, \"m\": 5, \"u\": {\"a\": []}}";
    String second = "{\"m\": \"five\", \"n\": 2, \"id\": 2, \"u\": {\"a\": [1]}, \"ID\": true}";
    file("in/a.jsonl", first);
    file("in/b.jsonl.gz", second);
    assertThat(Joist.run("sort", folder.resolve("in"), "--key", "id:desc").ok().lines())
        .containsExactly(second, first);
    assertThat(csv(folder.resolve("in"), "--select", "n,m,ID"))
        .containsExactly("n,m,ID", ",5,", "2,\"\"\"five\"\"\",true");
  }

  @Test
  void whatJsonCannotHoldIsRefused() throws IOException {
    Joist.run("convert", file("a.csv", "a,a\nx,y\n"), "--header", "--format", "jsonl")
        .fails(2, "two fields 'a'");
    Path latin = Files.write(folder.resolve("b.csv"), new byte[] {'a', '\n', (byte) 0xE9, '\n'});
    Joist.run("convert", latin, "--header", "--encoding", "bytes", "--format", "jsonl")
        .fails(1, "not UTF-8");
  }
}
