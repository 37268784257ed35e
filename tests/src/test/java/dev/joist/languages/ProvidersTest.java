package dev.joist.languages;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.joist.UsageException;
import dev.joist.testing.Joist;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.stream.Stream;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.schemas.Schema;
import org.apache.beam.sdk.schemas.transforms.SchemaTransformProvider;
import org.apache.beam.sdk.testing.PAssert;
import org.apache.beam.sdk.transforms.Create;
import org.apache.beam.sdk.transforms.MapElements;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PCollectionRowTuple;
import org.apache.beam.sdk.values.Row;
import org.apache.beam.sdk.values.TypeDescriptors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The transforms for other languages, found and applied as an expansion service does. */
class ProvidersTest {
  @TempDir Path folder;
  private final Pipeline pipeline = Pipeline.create();
  private int steps;

  private static List<SchemaTransformProvider> providers() {
    return ServiceLoader.load(SchemaTransformProvider.class).stream()
        .map(ServiceLoader.Provider::get)
        .filter(provider -> provider.identifier().contains(":dev.joist:"))
        .toList();
  }

  private PCollectionRowTuple apply(
      String name, Map<String, Object> fields, Map<String, PCollection<Row>> inputs) {
    SchemaTransformProvider provider =
        providers().stream()
            .filter(
                each -> each.identifier().equals("beam:schematransform:dev.joist:" + name + ":v1"))
            .findFirst()
            .orElseThrow();
    PCollectionRowTuple tuple = PCollectionRowTuple.empty(pipeline);
    for (Map.Entry<String, PCollection<Row>> input : inputs.entrySet()) {
      tuple = tuple.and(input.getKey(), input.getValue());
    }
    return tuple.apply(
        name + steps++,
        provider.from(
            Row.withSchema(provider.configurationSchema()).withFieldValues(fields).build()));
  }

  /** Rows of a string {@code k} and a number, each given as in {@code "a 1"}. */
  private PCollection<Row> rows(String number, String... rows) {
    Schema schema = Schema.builder().addStringField("k").addInt64Field(number).build();
    List<Row> elements =
        Stream.of(rows)
            .map(row -> row.split(" "))
            .map(
                parts -> Row.withSchema(schema).addValues(parts[0], Long.valueOf(parts[1])).build())
            .toList();
    return pipeline.apply("Rows" + steps++, Create.of(elements).withRowSchema(schema));
  }

  private Map<String, PCollection<Row>> sales() {
    return Map.of("input", rows("n", "b 9", "a 100", "b 25", "a 7"));
  }

  private void expect(PCollectionRowTuple outputs, String... rows) {
    PCollection<String> lines =
        outputs
            .get("output")
            .apply(
                "Show" + steps++,
                MapElements.into(TypeDescriptors.strings())
                    .via(
                        row ->
                            row.getValues().stream().map(String::valueOf).collect(joining(" "))));
    PAssert.that(lines).containsInAnyOrder(rows);
  }

  private void run() {
    pipeline.run().waitUntilFinish();
  }

  @Test
  void readGivesTypedRowsOfAFile() throws IOException {
    Path file = Files.writeString(folder.resolve("in.txt"), "a;1;x\nb;NA;y\nc;3;z\n");
    PCollectionRowTuple read =
        apply(
            "read",
            Map.of(
                "path",
                file.toString(),
                "format",
                "csv",
                "delimiter",
                ";",
                "header",
                false,
                "columns",
                "k,n,other",
                "types",
                "n:long",
                "nulls",
                List.of("NA"),
                "filter",
                "k <> 'c'",
                "select",
                "k,n"),
            Map.of());

    assertThat(read.get("output").getSchema())
        .isEqualTo(Schema.builder().addNullableStringField("k").addNullableInt64Field("n").build());
    expect(read, "a 1", "b null");
    run();
  }

  @Test
  void writeReplacesAnOutputOnlyWhenToldTo() throws IOException {
    Path file = Files.writeString(folder.resolve("out.txt"), "old\n");
    Map<String, PCollection<Row>> input = Map.of("input", rows("n", "a 1"));

    apply("write", Map.of("path", file.toString(), "format", "tsv", "overwrite", true), input);
    run();

    assertThat(file).hasContent("k\tn\na\t1\n");
    assertThatThrownBy(() -> apply("write", Map.of("path", file.toString()), input))
        .hasMessageContaining("exists");
  }

  @Test
  void sortWritesInOrderOrGivesTheFirstRows() {
    Path file = folder.resolve("sorted.csv");

    assertThat(apply("sort", Map.of("key", "n:desc", "path", file.toString()), sales()).getAll())
        .isEmpty();
    expect(apply("sort", Map.of("key", "n", "limit", 2L), sales()), "a 7", "b 9");
    expect(apply("sort", Map.of("key", "k", "unique", true, "select", "k"), sales()), "a", "b");
    run();

    assertThat(file).hasContent("k,n\na,100\nb,25\nb,9\na,7\n");
  }

  @Test
  void joinKeepsTheRowsThatItsTypeSays() {
    Map<String, PCollection<Row>> sides =
        Map.of("left", rows("x", "a 1", "b 2"), "right", rows("y", "a 10", "c 30"));

    expect(apply("join", Map.of("key", "k"), sides), "a 1 10");
    expect(apply("join", Map.of("key", "k", "type", "left"), sides), "a 1 10", "b 2 null");
    run();
  }

  @Test
  void asOfJoinTakesTheNearestRowWithinTheTolerance() {
    expect(
        apply(
            "asof_join",
            Map.of("key", "k", "condition", "traded >= quoted", "tolerance", "5", "type", "left"),
            Map.of(
                "left",
                rows("traded", "a 10", "a 30"),
                "right",
                rows("quoted", "a 6", "a 8", "a 11", "b 10"))),
        "a 10 8",
        "a 30 null");
    run();
  }

  @Test
  void groupGivesTotalsFirstRowsOrWindows() {
    expect(
        apply("group", Map.of("key", "k", "aggregates", "count, top = max(n)"), sales()),
        "a 2 100",
        "b 2 25");
    expect(
        apply("group", Map.of("key", "k", "order", "n:desc", "first", 1L), sales()),
        "a 100",
        "b 25");
    expect(
        apply(
            "group", Map.of("key", "k", "order", "n", "windows", "row_number(), lag(n)"), sales()),
        "a 7 1 null",
        "a 100 2 7",
        "b 9 1 null",
        "b 25 2 9");
    run();
  }

  @Test
  void diffNamesEachChange() {
    expect(
        apply(
            "diff",
            Map.of("key", "k", "select", "change,k,n"),
            Map.of("old", rows("n", "a 1", "b 2", "c 3"), "new", rows("n", "b 2", "c 4", "d 5"))),
        "removed a 1",
        "changed c 4",
        "added d 5");
    run();
  }

  @Test
  void mergeAppliesTheLastChangeOfEachKey() {
    expect(
        apply(
            "merge",
            Map.of("key", "k", "order", "n", "delete_if", "n = 99"),
            Map.of(
                "base",
                rows("n", "a 1", "b 1", "c 1"),
                "changes",
                rows("n", "b 3", "b 2", "c 99", "d 1"))),
        "a 1",
        "b 3",
        "d 1");
    run();
  }

  @Test
  void changesMayHaveOtherColumns() {
    Map<String, PCollection<Row>> versions =
        Map.of("old", rows("n", "a 1"), "new", rows("m", "a 2"));
    expect(
        apply("diff", Map.of("key", "k", "ignore", "m", "with_old", true), versions),
        "changed a 2 null 1 n");
    expect(
        apply(
            "merge",
            Map.of("key", "k", "new_columns", "add", "absent", "keep"),
            Map.of("base", rows("n", "a 1", "b 1"), "changes", rows("m", "b 2", "c 3"))),
        "a 1 null",
        "b 1 2",
        "c null 3");
    run();
  }

  @Test
  void mergeKeepsAHistory() throws IOException {
    Path file = Files.writeString(folder.resolve("base.csv"), "k,since,until\na,1,\n");
    PCollection<Row> base = apply("read", Map.of("path", file.toString()), Map.of()).get("output");
    expect(
        apply(
            "merge",
            Map.of("key", "k", "order", "n", "delete_if", "n = 5", "history", "since,until"),
            Map.of("base", base, "changes", rows("n", "a 5", "b 6"))),
        "a 1 5",
        "b 6 null");
    run();
  }

  @Test
  void aWrongCallSaysWhatToGive() {
    Map<String, PCollection<Row>> one = sales();
    Map<String, PCollection<Row>> two = Map.of("left", one.get("input"), "right", one.get("input"));

    refused("read", Map.of(), Map.of(), "read needs the field 'path': a file");
    refused(
        "read",
        Map.of("path", "x", "delimiter", "||"),
        Map.of(),
        "one character as its 'delimiter', not '||'");
    refused("write", Map.of(), one, "write needs the field 'path'");
    refused("sort", Map.of("limit", 1L), one, "sort needs the field 'key'");
    refused(
        "sort", Map.of("key", "k", "unique", false), one, "a collection has no order; give 'path'");
    refused(
        "sort", Map.of("key", "k", "limit", 1L, "format", "csv"), one, "needs the field 'path'");
    refused(
        "group", Map.of("key", "k", "order", "n"), one, "a collection has no order; give 'path'");
    refused(
        "group", Map.of("first", 1L << 32), one, "'first' from 1 to 2147483647, not 4294967296");
    refused("group", Map.of("aggregates", "count", "windows", "rank()"), one, "not both");
    refused(
        "join", Map.of("key", "k", "type", "outer"), two, "no type 'outer'; there are inner, left");
    refused("diff", Map.of("key", "k"), two, "takes the inputs [old, new], not [left, right]");
  }

  private void refused(
      String name,
      Map<String, Object> fields,
      Map<String, PCollection<Row>> inputs,
      String message) {
    assertThatThrownBy(() -> apply(name, fields, inputs))
        .isInstanceOf(UsageException.class)
        .hasMessageContaining(message);
  }

  @Test
  void theManualListsEveryTransformWithItsOwnFields() throws IOException {
    List<String> page = Files.readAllLines(Joist.root().resolve("docs/other-languages.md"));

    assertThat(providers()).hasSize(8);
    for (SchemaTransformProvider provider : providers()) {
      String start = "| `" + provider.identifier().split(":")[3] + "` |";
      String shown =
          page.stream()
              .filter(line -> line.startsWith(start) || line.startsWith("| all"))
              .collect(joining());
      assertThat(shown).contains(start);
      assertThat(provider.configurationSchema().getFieldNames())
          .allMatch(field -> shown.contains("`" + field + "`"));
    }
  }
}
