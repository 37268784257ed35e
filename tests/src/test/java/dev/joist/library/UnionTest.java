package dev.joist.library;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.joist.UsageException;
import dev.joist.table.On;
import dev.joist.table.Report;
import dev.joist.table.Table;
import dev.joist.table.Write;
import dev.joist.testing.Joist;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.options.PipelineOptionsFactory;
import org.apache.beam.sdk.testing.PAssert;
import org.apache.beam.sdk.transforms.Create;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class UnionTest {
  record Item(long id, String name) implements Serializable {}

  @TempDir Path folder;

  private Table file(String name, String text) throws IOException {
    Files.createDirectories(folder.resolve(name).getParent());
    return Table.read(Files.writeString(folder.resolve(name), text).toString());
  }

  private Write out(Table table) {
    return table.write(folder + "/out.csv").withOverwrite();
  }

  private List<String> lines(Table table) throws IOException {
    out(table).run();
    return Files.readAllLines(folder.resolve("out.csv"));
  }

  @Test
  void partsOfAnyFormatAreMatchedByNameInOneJob() throws IOException {
    Table all =
        file("a.csv", "id,name\n3,\"x,y\"\n")
            .union(
                file("b.tsv", "Name\tid\nz,\t1\n"),
                file("c.csv", "id;name\n4;a,b\n5;c\n"),
                file("d.jsonl", "{\"name\":null,\"id\":2}\n"),
                file("empty.csv", ""),
                Table.of(Item.class, List.of(new Item(10, "w"))));

    assertThat(lines(all))
        .containsExactly("id,name", "3,\"x,y\"", "1,\"z,\"", "4,\"a,b\"", "5,c", "2,", "10,w");
    assertThat(all.sortBy("id").write(folder + "/sorted").run().jobs()).hasSize(1);
  }

  @Test
  void aResultAmongFilesIsNotCountedAsInputAgain() throws IOException {
    Report report =
        out(file("a.csv", "k\n2\n1\n3\n")
                .sortBy("k")
                .union(file("b.csv", "k\n0\n"))
                .filter("k < 3"))
            .run();

    assertThat(folder.resolve("out.csv")).hasContent("k\n1\n2\n0\n");
    assertThat(report.jobs()).hasSize(2);
    assertThat(report.rowsIn()).isEqualTo(4);
  }

  @Test
  void textOfTwoDialectsIsWrittenInOne() throws IOException {
    assertThat(
            lines(
                file("a.csv", "id,name\n3,x\n")
                    .union(file("c.csv", "id;name\n4;a,b\n5;c\n"))
                    .sortBy("id")))
        .containsExactly("id,name", "3,x", "4,\"a,b\"", "5,c");
  }

  @Test
  void filtersAndColumnChoicesReachEachPart() throws IOException {
    file("t/day=1/a.csv", "id,name\n1,x\n");
    file("t/day=2/a.csv", "id,name\n2,\"never read\n");
    Table kept =
        Table.read(folder + "/t")
            .union(file("b.csv", "day,name,id\n1,y,3\n2,z,4\n"))
            .filter("day = '1'")
            .select("id");

    assertThat(lines(kept)).containsExactly("id", "1", "3");
    assertThat(out(kept).explain())
        .filteredOn(line -> line.contains(" reads "))
        .hasSize(2)
        .noneMatch(line -> line.contains("name") || line.contains("all columns"));
  }

  @Test
  void columnsMustAgreeUnlessTheyMayBeMissing() throws IOException {
    Table one = file("a.csv", "id,name\n007,x\n");
    Table other = file("b.csv", "size,id\n9,2\n");

    assertThatThrownBy(() -> one.union(other).schema())
        .hasMessageContainingAll("a.csv has no column 'size'", "unionWithMissing");
    assertThat(lines(one.unionWithMissing(other)))
        .containsExactly("id,name,size", "007,x,", "2,,9");
    assertThatThrownBy(() -> lines(one.union(Table.of(Item.class, List.of(new Item(1, "y"))))))
        .hasMessageContaining("leading zero");
    assertThatThrownBy(() -> one.add("id = 1").union(one.add("id = date '2024-01-01'")).schema())
        .hasMessageContaining("cast one of them");
  }

  @Test
  void aCollectionJoinsFilesWithinOnePipeline() throws IOException {
    Pipeline pipeline =
        Pipeline.create(PipelineOptionsFactory.fromArgs("--runner=DirectRunner").create());
    Table files = file("a.csv", "name,id\nx,1\nx,1\ny,2\n");
    Table all =
        files
            .union(Table.of(pipeline.apply(Create.of(new Item(1, "x"), new Item(3, "z")))))
            .union(files);

    PAssert.that(pipeline.apply(all.distinct().rows(Item.class)))
        .containsInAnyOrder(new Item(1, "x"), new Item(2, "y"), new Item(3, "z"));
    pipeline.run().waitUntilFinish();
  }

  @Test
  void distinctKeepsRowsThatAreSpelledApart() throws IOException {
    assertThat(lines(file("a.csv", "a,b\n007,\n7,\n7,\n1.0,x\n1,x\n").distinct()))
        .containsExactlyInAnyOrder("a,b", "007,", "7,", "1.0,x", "1,x");
    assertThat(lines(file("b.jsonl", "{\"t\":[1]}\n{\"t\":[2]}\n{\"t\":[1]}\n").distinct()))
        .containsExactly("t", "[1]", "[2]");
  }

  @Test
  void aJobFileTakesStepsAndFilesAsOneInput() throws IOException {
    file("a.csv", "k,v\n1,a\n2,b\n");
    file("b.csv", "k\n0\n");
    String steps =
        """
        steps:
          - {name: low, template: sort, parameters: {input: "${here}/a.csv", key: k, limit: 1}}
          - {name: high, template: convert, parameters: {input: "${here}/a.csv", filter: k > 1}}
          - {name: all, template: convert, parameters: {input: [{step: high}, {step: low}%s]%s}}
        """;
    Path job = folder.resolve("job.yaml");

    assertThat(
            Joist.run("template", "run", Files.writeString(job, steps.formatted("", "")))
                .ok()
                .lines())
        .containsExactly("k,v", "2,b", "1,a");
    assertThat(
            Joist.run(
                    "template",
                    "run",
                    Files.writeString(job, steps.formatted(", '${here}/b.csv'", ", union: true")))
                .ok()
                .lines())
        .containsExactly("k,v", "2,b", "1,a", "0,");
  }

  @Test
  void aLaterStepIsToldTheNameOfAJoinsRightKey() throws IOException {
    Table joined =
        file("a.csv", "store_id,n\n1,2\n")
            .join(file("b.csv", "id,city\n1,x\n"), On.on("store_id=id"));

    for (Table later :
        List.of(
            joined.select("id"),
            joined.filter("id > 0"),
            joined.add("m = n").groupBy("id").aggregate("count"))) {
      assertThatThrownBy(later::schema)
          .isInstanceOf(UsageException.class)
          .hasMessageContainingAll("'id'", "write 'store_id'");
    }
  }
}
