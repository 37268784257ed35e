package dev.joist.template;

import static org.assertj.core.api.Assertions.assertThat;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import dev.joist.testing.Duck;
import dev.joist.testing.Joist;
import dev.joist.testing.Manual;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.SequenceFile;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.compress.GzipCodec;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExamplesTest {
  private static final Path EXAMPLES = Joist.root().resolve("examples");

  @TempDir Path folder;

  @Test
  void weatherRecordsBecomeSortedBlockGzipSequenceFiles() throws IOException {
    Path output = folder.resolve("weather");
    run("Weather readings to SequenceFiles");

    List<String> read = new ArrayList<>();
    for (String part : List.of("part-r-00000", "part-r-00001")) {
      var file =
          SequenceFile.Reader.file(new org.apache.hadoop.fs.Path(output.resolve(part).toUri()));
      try (var reader = new SequenceFile.Reader(new Configuration(), file)) {
        assertThat(reader.isBlockCompressed()).isTrue();
        assertThat(reader.getCompressionCodec()).isInstanceOf(GzipCodec.class);
        IntWritable key = new IntWritable();
        Text value = new Text();
        while (reader.next(key, value)) {
          assertThat(key.get()).isEqualTo(temperature(value.toString()));
          read.add(value.toString());
        }
      }
    }
    assertThat(read)
        .hasSize(33)
        .isEqualTo(
            Files.readAllLines(EXAMPLES.resolve("weather.txt")).stream()
                .filter(line -> temperature(line) != 9999)
                .sorted(Comparator.comparingInt(ExamplesTest::temperature))
                .toList());
  }

  private static int temperature(String line) {
    return Integer.parseInt(line.substring(18, 23));
  }

  @Test
  void bucketedTablesAreJoined() throws IOException {
    Path out = folder.resolve("shop");
    run("A join without a shuffle");

    // The headers match too, on the word store_id.
    List<List<String>> expected = new ArrayList<>();
    for (List<String> sale : rows(Files.readString(EXAMPLES.resolve("sales.csv")))) {
      for (List<String> store : rows(Files.readString(EXAMPLES.resolve("stores.csv")))) {
        if (sale.get(2).equals(store.get(0))) {
          expected.add(Stream.concat(sale.stream(), store.stream().skip(1)).toList());
        }
      }
    }
    assertThat(rows(Joist.run("cat", out.resolve("joined")).ok().out()))
        .hasSize(41)
        .containsExactlyInAnyOrderElementsOf(expected);
  }

  private static List<List<String>> rows(String csv) {
    return CsvReader.builder().ofCsvRecord(csv).stream().map(CsvRecord::getFields).toList();
  }

  private List<Joist.Result> run(String heading) throws IOException {
    return new Manual("docs/recipes.md", folder).run(heading);
  }

  @Test
  void tpchQueriesGiveDuckDbsAnswers() throws Exception {
    List<Joist.Result> queries = run("TPC-H");
    try (Duck duck = new Duck()) {
      duck.run("set file_search_path = '%s'", EXAMPLES.resolve("tpch"))
          .run(
              "create table lineitem as from read_csv('lineitem.csv', auto_type_candidates = ['bigint', 'decimal(15,2)', 'date'])");
      assertThat(Duck.printedBy(queries.get(0)))
          .hasSize(4)
          .isEqualTo(
              duck.query(
                  """
    select l_returnflag, l_linestatus, sum(l_quantity), sum(l_extendedprice),
      sum(l_extendedprice * (1 - l_discount)),
      sum(l_extendedprice * (1 - l_discount) * (1 + l_tax)),
      avg(l_quantity), avg(l_extendedprice), avg(l_discount), count(*)
    from lineitem where l_shipdate <= date '1998-12-01' - interval 90 day
    group by all order by all"""));
      assertThat(Duck.printedBy(queries.get(1)))
          .hasSize(10)
          .isEqualTo(
              duck.query(
                  """
    select l_orderkey, sum(l_extendedprice * (1 - l_discount)) revenue,
      o_orderdate, o_shippriority
    from 'customer.csv', 'orders.csv', lineitem
    where c_mktsegment = 'BUILDING' and c_custkey = o_custkey and l_orderkey = o_orderkey
      and o_orderdate < date '1995-03-15' and l_shipdate > date '1995-03-15'
    group by all order by revenue desc, o_orderdate limit 10"""));
    }
  }

  @Test
  void clicksBecomeSessionsByDay() throws Exception {
    assertThat(run("Clicks to sessions").get(1).lines())
        .containsExactly(
            "user_id,session,began,clicks,landing,dt",
            "7,1,2024-05-01T09:00:00Z,2,/,2024-05-01",
            "7,2,2024-05-01T11:00:00Z,1,/cart,2024-05-01",
            "7,3,2024-05-02T08:30:00Z,1,/,2024-05-02",
            "8,1,2024-05-01T09:02:10Z,1,/,2024-05-01",
            "8,2,2024-05-01T23:50:00Z,2,/hats,2024-05-01",
            "9,1,2024-05-02T08:00:00Z,1,/,2024-05-02");
    try (Duck duck = new Duck()) {
      assertThat(
              duck.query(
                  "select dt, sum(clicks) from '%s/sessions/*/*.parquet' group by all order by all",
                  folder))
          .containsExactly(List.of("2024-05-01", "6"), List.of("2024-05-02", "2"));
    }
  }

  @Test
  void sessionsEndAtTheUsersMidnight() throws IOException {
    assertThat(run("Sessions by the user's local day").get(0).lines())
        .contains("7,2024-03-31,1,1,0,");
  }

  @Test
  void threeNightsGiveACurrentTableAndAHistory() throws IOException {
    assertThat(run("Three nights of partial changes").get(6).lines()).hasSize(6);
  }

  @Test
  void salesGetTheirSharesAveragesAndPercentiles() throws IOException {
    assertThat(run("Shares, moving averages and percentiles")).hasSize(2);
  }

  @Test
  void tradesGetTheLatestEarlierQuote() throws IOException {
    assertThat(run("Trades and quotes").get(0).lines())
        .containsExactly(
            "symbol,time,shares,quoted,bid",
            "AAA,2024-05-01T09:30:02,100,2024-05-01T09:30:00,10.00",
            "AAA,2024-05-01T09:30:05,200,2024-05-01T09:30:04,10.05",
            "BBB,2024-05-01T09:30:03,50,2024-05-01T09:30:03,7.50",
            "BBB,2024-05-01T09:30:20,75,,");
  }

  @Test
  void addressesGetEachOfTheirNetworks() throws IOException {
    assertThat(run("Addresses and networks").get(0).lines()).hasSize(6);
  }

  @Test
  void snapshotsGiveTheirChanges() throws IOException {
    assertThat(run("What changed").get(0).lines())
        .containsExactly(
            "change,sku,name,price,changed_columns",
            "changed,1,bolt,0.12,price",
            "removed,2,nut,0.05,",
            "added,4,screw,0.07,");
  }

  @Test
  void aChangeLogIsAppliedToBucketsInPlace() throws IOException {
    List<Joist.Result> results = run("A change log");
    assertThat(results.get(1).err()).containsPattern("only .*log.csv is shuffled");
    assertThat(results.get(2).out())
        .isEqualTo(Files.readString(EXAMPLES.resolve("changes/tuesday.csv")));
    assertThat(Joist.run("get", folder.resolve("items"), "4").ok().out()).contains("4,screw,0.07");
  }

  @Test
  void ncdcJobsGiveThePublishedValues() throws IOException {
    List<Joist.Result> results =
        new Manual("docs/recipes.md", folder).with("ncdc", Joist.data("ncdc")).run("NCDC weather");
    assertThat(rows(results.get(0).out()).stream().skip(1))
        .containsExactlyElementsOf(published("max-temperature.txt"));
    assertThat(rows(results.get(1).out()).stream().skip(1))
        .containsExactlyInAnyOrderElementsOf(published("join-station-name.txt"));
  }

  private static List<List<String>> published(String name) throws IOException {
    return Files.readAllLines(Joist.data("ncdc/expected/" + name)).stream()
        .map(line -> List.of(line.split(" *\t")))
        .toList();
  }
}
