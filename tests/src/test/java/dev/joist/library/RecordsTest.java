package dev.joist.library;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.joist.options.JobOptions;
import dev.joist.options.ReadOptions;
import dev.joist.table.On;
import dev.joist.table.Report;
import dev.joist.table.Table;
import dev.joist.table.Writes;
import dev.joist.testing.Duck;
import java.io.IOException;
import java.io.Serializable;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.options.PipelineOptionsFactory;
import org.apache.beam.sdk.schemas.Schema;
import org.apache.beam.sdk.testing.PAssert;
import org.apache.beam.sdk.transforms.Create;
import org.apache.beam.sdk.transforms.MapElements;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.TypeDescriptor;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RecordsTest {
  record Sale(long storeId, String item, @Nullable Integer count) {}

  record Count(int count) {}

  record Kept(String item) implements Serializable {}

  record Everything(
      boolean flag,
      byte tiny,
      short small,
      float single,
      double wide,
      BigDecimal exact,
      LocalDate day,
      LocalTime time,
      LocalDateTime local,
      Instant instant,
      UUID id,
      DayOfWeek weekday,
      List<Sale> sales,
      Map<String, List<Long>> index) {}

  record Tree(List<Tree> children) {}

  record Odd(Thread thread) {}

  private static final List<Sale> SALES =
      List.of(new Sale(2, "tea", 3), new Sale(1, "jam", null), new Sale(2, "", 0));

  @TempDir Path folder;
  private final Pipeline pipeline =
      Pipeline.create(PipelineOptionsFactory.fromArgs("--runner=LocalRunner").create());

  private Table file(String text) throws IOException {
    return Table.read(
        Files.writeString(Files.createTempFile(folder, "in", ".csv"), text).toString());
  }

  private List<String> lines(Table table) throws IOException {
    table.write(folder + "/out.csv").withOverwrite().run();
    return Files.readAllLines(folder.resolve("out.csv"));
  }

  @Test
  void everyTypeComesBackAsItWentIn() {
    Everything one =
        new Everything(
            true,
            (byte) -1,
            (short) 300,
            1.5f,
            0.1,
            new BigDecimal("12.50"),
            LocalDate.of(2024, 2, 29),
            LocalTime.of(1, 2, 3, 4),
            LocalDateTime.of(2024, 1, 1, 0, 0),
            Instant.ofEpochSecond(5, 6),
            new UUID(1, 2),
            DayOfWeek.MONDAY,
            SALES,
            Map.of("a", List.of(1L, 2L)));

    PCollection<Everything> listed =
        pipeline.apply(Table.of(Everything.class, List.of(one)).rows(Everything.class));
    PAssert.that(pipeline.apply("Again", Table.of(listed).sortBy("day").rows(Everything.class)))
        .containsInAnyOrder(one);
    pipeline.run().waitUntilFinish();
  }

  @Test
  void aCollectionOfRecordsNeedsNoSchemaAndNoCoder() {
    PCollection<Sale> uncoded =
        pipeline
            .apply(Create.of("tea"))
            .apply(
                MapElements.into(TypeDescriptor.of(Sale.class)).via(item -> new Sale(1, item, 2)));
    PCollection<Kept> serialized =
        pipeline.apply("Kept", Create.of(new Kept("tea"), new Kept("jam")));

    PAssert.that(
            pipeline.apply(
                Table.of(uncoded).join(Table.of(serialized), On.on("item")).rows(Sale.class)))
        .containsInAnyOrder(new Sale(1, "tea", 2));
    pipeline.run().waitUntilFinish();
  }

  @Test
  void aListKeepsItsOrderAndMayBeEmpty() throws IOException {
    assertThat(lines(Table.of(Sale.class, SALES).select("storeId,count")))
        .containsExactly("storeId,count", "2,3", "1,", "2,0");
    assertThat(lines(Table.of(Sale.class, SALES).groupBy("storeId").aggregate()))
        .containsExactly("storeId", "1", "2");
    assertThat(lines(Table.of(Sale.class, List.of()).sortBy("item")))
        .containsExactly("storeId,item,count");
  }

  @Test
  void textIsCastToTheComponentsThatNameIt() throws IOException {
    PAssert.that(pipeline.apply(file("Count,other,item,STORE_ID\n,x,jam,01\n").rows(Sale.class)))
        .containsInAnyOrder(new Sale(1, "jam", null));
    pipeline.run().waitUntilFinish();
  }

  @Test
  void aSchemaIsKnownWithoutAJob() throws IOException {
    assertThat(file("a,b\nx,1\n").groupBy("a").aggregate("count").schema())
        .isEqualTo(
            Schema.builder().addNullableStringField("a").addNullableInt64Field("count").build());
  }

  @Test
  void ownFunctionsFilterAndCompute() throws IOException {
    Table table =
        file("id,count\na,4\nb,0\nc,3\n")
            .add("share", Integer.class, Count.class, row -> 12 / row.count())
            .filter("count <> 0")
            .filter(Count.class, row -> row.count() < 4)
            .add("id", String.class, Count.class, row -> "x".repeat(row.count()));

    assertThat(lines(table)).containsExactly("id,count,share", "xxx,3,4");
  }

  @Test
  void aRowForWhichAFunctionThrowsIsABadRow() throws IOException {
    Table table =
        file("id,count\na,4\nb,0\nc,\n")
            .add("share", Integer.class, Count.class, row -> 12 / row.count());

    assertThatThrownBy(() -> lines(table))
        .hasMessageContainingAll("line 3", "ArithmeticException", "Count[count=0]");
    Report report =
        table
            .write(folder + "/good")
            .with(JobOptions.DEFAULT.withRejects(folder + "/bad.csv"))
            .run();
    assertThat(List.of(report.rowsOut(), report.rejected())).containsExactly(1L, 2L);
    assertThat(folder.resolve("bad.csv")).content().contains("Count.count has no value");
  }

  @Test
  void aBadRowOfACollectionShowsItsValues() {
    pipeline.apply(
        Table.of(pipeline.apply(Create.of(new Kept("tea")))).add("n = item::int").rows());

    assertThatThrownBy(() -> pipeline.run().waitUntilFinish())
        .hasMessageContaining("the row 'tea':");
    assertThatThrownBy(() -> lines(Table.of(Sale.class, SALES).add("n = item::int")))
        .hasMessageContaining("index 0, the row '2,tea,3'");
  }

  @Test
  void whatCannotWorkIsRefusedAtOnce() {
    assertThatThrownBy(() -> Table.of(Tree.class, List.of()))
        .hasMessageContaining("records of its own class");
    assertThatThrownBy(() -> Table.of(Odd.class, List.of()))
        .hasMessageContaining("Odd.thread is of the type java.lang.Thread");
    assertThatThrownBy(
            () -> Table.of(Kept.class, Collections.nCopies(9_000, new Kept("x".repeat(1_000)))))
        .hasMessageContaining("8 MiB");
    assertThatThrownBy(() -> file("a\n1\n").filter(Count.class, row -> folder.isAbsolute()))
        .hasMessageContaining("cannot be sent to the workers");
    assertThatThrownBy(
            () -> pipeline.apply(Table.of(Sale.class, SALES).select("item").rows(Count.class)))
        .hasMessageContaining("no column 'count'");
  }

  @Test
  void aQuotientIsWrittenToParquetAtTheFirstAttempt() throws Exception {
    // One pipeline has no second attempt. Only a row that no sample sees has a quotient with no
    // end.
    String rows =
        IntStream.range(0, 20_000)
            .mapToObj(i -> i + "," + (i == 12_345 ? 7 : 1) + "\n")
            .collect(joining());
    Table read =
        Table.read(
            ReadOptions.DEFAULT.withTypes(List.of("a:int", "b:int")),
            Files.writeString(folder.resolve("in.csv"), "a,b\n" + rows).toString());
    Table quotients = read.add("q = a / b");
    pipeline.apply(
        Writes.of(
            quotients.write(folder + "/rows.parquet"),
            quotients.groupBy("a").aggregate("q = sum(q)").write(folder + "/sums.parquet"),
            read.groupBy("a")
                .aggregate("s = sum(a), t = sum(b)")
                .add("q = s / t")
                .write(folder + "/ratios.parquet")));
    pipeline.run().waitUntilFinish();

    try (Duck duck = new Duck()) {
      assertThat(
              duck.query(
                  "select count(*) from '%s/*.parquet' where a = 12345 and abs(q - 12345 / 7) < 1e-9",
                  folder))
          .containsExactly(List.of("3"));
    }
  }
}
