package dev.joist.inputs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.joist.cli.Commands;
import dev.joist.runner.local.LocalRunner;
import dev.joist.table.Table;
import dev.joist.template.BeamArguments;
import dev.joist.testing.Duck;
import dev.joist.testing.Joist;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.options.PipelineOptionsFactory;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class UnnestTest {
  @TempDir Path folder;
  private Path posts;

  @BeforeEach
  void writePosts() throws IOException {
    posts =
        write(
            "posts.jsonl",
            """
            {"id":1,"tags":["b",null,"a"],"items":[{"sku":5,"sizes":[1,2]},{"sku":6,"sizes":[3]}]}
            {"id":2,"tags":[],"items":[]}
            {"id":3}
            {"id":4,"tags":["a"],"items":[{"sku":7,"sizes":[]}]}
            """);
  }

  private Path write(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text);
  }

  private static List<String> csv(Object... arguments) {
    return Joist.run(arguments, "--format", "csv").ok().lines();
  }

  @ParameterizedTest
  @ValueSource(strings = {"jsonl", "parquet", "avro", "orc", "csv"})
  void eachFormatsListsGiveTheirElementsInOrder(String format) {
    Path stored = folder.resolve("stored." + format);
    Joist.run("convert", posts, "-o", stored).ok();

    Joist.Result result =
        Joist.run("convert", stored, "--unnest", "tags", "--select", "id,tags", "--format", "csv");
    assertThat(result.ok().lines()).containsExactly("id,tags", "1,b", "1,", "1,a", "4,a");
    assertThat(result.err()).contains("4 in, 2 more from lists, 2 left out by --unnest, 4 out");
    assertThat(csv("cat", stored, "--unnest", "tags", "--select", "tags", "--limit", 3))
        .containsExactly("tags", "b", "", "a");
  }

  @Test
  void aNameWithDotsIsAColumnOrElseAMember() throws IOException {
    Path nested =
        write("nested.jsonl", "{\"id\":1,\"user\":{\"tags\":[5,6]},\"a.b\":[7],\"c.\":[8]}\n");
    assertThat(csv("cat", nested, "--unnest", "user.tags", "--select", "id,user.tags"))
        .containsExactly("id,user.tags", "1,5", "1,6");
    assertThat(csv("cat", nested, "--unnest", "a.b", "--unnest", "c.", "--select", "3,4"))
        .containsExactly("a.b,c.", "7,8");
  }

  @Test
  void itTakesItsTurnAmongTheAdditionsAlsoForOneInput() throws IOException {
    List<String> steps =
        List.of(
            "--add",
            "n = len(items)",
            "--unnest",
            "items",
            "--add",
            "size = items.sizes",
            "--unnest",
            "size",
            "--add",
            "sku = items.sku");
    List<String> expected = List.of("id,n,sku,size", "1,2,5,1", "1,2,5,2", "1,2,6,3");
    Path ids = write("ids.csv", "id\n1\n4\n");

    assertThat(csv("convert", posts, steps, "--select", expected.get(0))).isEqualTo(expected);
    assertThat(
            csv("join", ids, posts, "--on", "id", "--select", expected.get(0), "--for", 2, steps))
        .containsExactlyInAnyOrderElementsOf(expected);
    assertThat(csv("join", ids, posts, "--on", "id", "--select", expected.get(0), steps))
        .containsExactlyInAnyOrderElementsOf(expected);
    assertThat(csv("group", posts, "--unnest", "items", "--by", "items.sku", "--agg", "count"))
        .hasSize(4);
  }

  @Test
  void oneOfSeveralInputsUnnestsOnlyIntoANewColumn() {
    assertThat(
            csv(
                "convert",
                posts,
                posts,
                "--select",
                "id,tag",
                "--for",
                2,
                "--add",
                "tag = unnest(tags)"))
        .containsExactly("id,tag", "1,", "2,", "3,", "4,", "1,b", "1,", "1,a", "4,a");
    Joist.run("convert", posts, posts, "--for", 2, "--unnest", "tags").fails(2, "for all of them");
    Joist.run("convert", posts, "--unnest", "id").fails(2, "expected a list", "'id'");
  }

  @Test
  void jobFilesAndBeamsOptionsKeepTheOrder() throws IOException {
    String job =
        "steps:\n- template: convert\n  parameters: {input: '%s', format: csv, select: n, %s}\n";
    Path before = write("a.yaml", job.formatted(posts, "add: n = len(tags), unnest: tags"));
    Path after =
        write("b.yaml", job.formatted(posts, "unnest: tags, add: 'n = coalesce(len(tags), 0)'"));

    assertThat(Joist.run("template", "run", before).ok().lines())
        .containsExactly("n", "3", "3", "3", "1");
    assertThat(Joist.run("template", "run", after).ok().lines())
        .containsExactly("n", "1", "0", "1", "1");
    List<String> call =
        BeamArguments.translate(
            Commands.templates().named("convert", "test"),
            List.of(
                "--input=" + posts,
                "--format=csv",
                "--select=a,b",
                "--add=a = len(tags)",
                "--unnest=tags",
                "--add=b = len(tags)"));
    assertThat(Joist.run(call).ok().lines()).containsExactly("a,b", "3,1", "3,", "3,1", "1,1");
  }

  @Test
  void aRowIsRejectedOnceAndOnlyIfOneOfItsElementsIsKept() throws IOException {
    Path in =
        write("in.csv", "n,list\n1,\"[1,\"\"x\"\",\"\"y\"\",2]\"\n0,[]\n0,[9]\n1,oops\n1,[3]\n");
    Path bad = folder.resolve("bad.csv");
    List<Object> call =
        List.of(
            "convert",
            in,
            "--add",
            "r = 1 // n",
            "--unnest",
            "list",
            "--filter",
            "list < 9",
            "--select",
            "r,list");

    Joist.run(call).fails(1, "line 2", "'x'");
    Joist.Result result = Joist.run(call, "--rejects", bad, "-o", folder.resolve("out.csv")).ok();
    assertThat(folder.resolve("out.csv")).hasContent("r,list\n1,1\n1,2\n1,3\n");
    assertThat(result.err()).contains("5 in, 2 more from lists, 2 left out", "2 rejected", "3 out");
    assertThat(Files.readString(bad)).containsOnlyOnce("is not a number").contains("'oops'");
  }

  /** Lists that span batches and blocks, which come out in order only if each has its position. */
  @ParameterizedTest
  @EnumSource(Joist.Runner.class)
  void longListsKeepTheirOrderThroughAShuffle(Joist.Runner runner) throws Exception {
    Path in = longLists();

    assertThat(
            runner
                .run(
                    "sort",
                    in,
                    "--unnest",
                    "list",
                    "--key",
                    "same",
                    "--select",
                    "list",
                    "--format",
                    "csv",
                    "--partitions",
                    3)
                .ok()
                .lines())
        .isEqualTo(elements());
  }

  @Test
  void longListsKeepTheirOrderWhereTheyFlowInOnePipeline() throws Exception {
    Path out = folder.resolve("out.csv");
    PipelineOptions local = PipelineOptionsFactory.create();
    local.setRunner(LocalRunner.class);
    Pipeline pipeline = Pipeline.create(local);
    pipeline.apply(
        Table.read(longLists().toString())
            .sortBy("id")
            .unnest("list")
            .sortBy("same")
            .select("list")
            .write(out.toString()));
    pipeline.run().waitUntilFinish();

    assertThat(Files.readAllLines(out)).isEqualTo(elements());
  }

  private Path longLists() throws SQLException {
    Path in = folder.resolve("long.parquet");
    try (Duck duck = new Duck()) {
      duck.run(
          "copy (select i id, 0 same, range(i * 3000, i * 3000 + 3000) list from range(20) t(i)) to '%s'",
          in);
    }
    return in;
  }

  private static List<String> elements() {
    return Stream.concat(Stream.of("list"), IntStream.range(0, 60_000).mapToObj(Integer::toString))
        .toList();
  }

  @Test
  void aListOfAMillionElementsNeedsLittleHeap() throws Exception {
    Path in = write("huge.csv", "text\n" + "ab".repeat(500_000) + "\n");

    Joist.Result result =
        Joist.finish(
            Joist.process(
                "128m",
                folder.resolve("tmp"),
                "group",
                in,
                "--add",
                "letter = string_split(text, '')",
                "--unnest",
                "letter",
                "--by",
                "letter",
                "--agg",
                "count"));
    assertThat(result.ok().lines()).containsExactly("letter,count", "a,500000", "b,500000");
  }
}
