package dev.joist.benchmark;

import static dev.joist.benchmark.Layout.PARQUET;
import static dev.joist.benchmark.Tool.DUCKDB;
import static dev.joist.benchmark.Tool.JOIST;
import static dev.joist.benchmark.Tool.SPARK;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** The entrants of the rows that go from Parquet to Parquet. */
record ParquetRows(Inputs inputs) {
  private static final String SHIPPING = "l_shipdate,l_orderkey,l_linenumber";
  private static final int COPIES = 6;

  private Lazy<Path> lineitem() {
    return inputs.parquet(inputs.lineitem());
  }

  List<Entrant> sort() {
    return withSpark(
        "sort --key " + SHIPPING,
        "parquet-sort",
        List.of(lineitem()),
        inputs.rowsOf(inputs.lineitem(), PARQUET, Order.SHIPPING));
  }

  List<Entrant> join() {
    return withSpark(
        "join --on l_orderkey=o_orderkey",
        "parquet-join",
        List.of(lineitem(), inputs.parquet(inputs.orders())),
        inputs.joinedToOrders(inputs.lineitem(), PARQUET));
  }

  List<Entrant> window() {
    return withDuckDb(
        "group --by l_partkey --window row_number(),sum(l_quantity) --order " + SHIPPING,
        "parquet-window",
        List.of(lineitem()),
        inputs.answered(
            "window",
            inputs.lineitem(),
            PARQUET,
            () -> Reference.runningTotals(inputs.lineitem().get())));
  }

  List<Entrant> movingAverage() {
    Lazy<Check> check =
        () -> {
          Digest expected =
              inputs.answer(
                  "moving-average",
                  inputs.lineitem(),
                  () -> Reference.movingAverages(inputs.lineitem().get()));
          return output -> Reference.withWholeMeans(output).checkIs(expected);
        };
    List<Entrant> both =
        withDuckDb(
            "group --by l_partkey --order " + SHIPPING,
            "parquet-moving-average",
            List.of(lineitem()),
            check);
    return List.of(
        both.get(0).withOption("--window", "avg(l_quantity) over (rows 6 preceding)"), both.get(1));
  }

  List<Entrant> unnest() {
    List<Entrant> both =
        withDuckDb(
            "convert --select l_orderkey,l_shipdate,word",
            "parquet-unnest",
            List.of(lineitem()),
            inputs.answered(
                "unnest",
                inputs.lineitem(),
                PARQUET,
                () -> Reference.words(inputs.lineitem().get())));
    return List.of(
        both.get(0).withOption("--add", "word = unnest(string_split(l_comment, ' '))"),
        both.get(1));
  }

  List<Entrant> frames() {
    Ticks all = inputs.ticks();
    return List.of(
        frame("a frame of 10 rows", all, 10),
        frame("a frame of 100,000 rows", all, 100_000),
        frame("a frame of 10 rows, a tenth of the trades", new Ticks(all.count() / 10), 10),
        frame("start-up: 1,000 trades", new Ticks(2000), 10));
  }

  private Entrant frame(String label, Ticks ticks, int rows) {
    Lazy<Path> trades = inputs.trades(ticks);
    return Entrant.of(
            JOIST,
            label,
            "group --order traded",
            List.of(inputs.parquet(trades)),
            inputs.answered("frame-" + rows, trades, PARQUET, () -> ticks.movingTotals(rows)))
        .withOption(
            "--window",
            "sum(shares) over (rows %1$d preceding), min(shares) over (rows %1$d preceding)"
                .formatted(rows - 1));
  }

  List<Entrant> asOf() {
    Lazy<Path> trades = inputs.ticks(Ticks.Kind.TRADES);
    return withDuckDb(
        "join --on symbol --asof traded>=quoted",
        "parquet-asof",
        List.of(inputs.parquet(trades), inputs.parquet(inputs.ticks(Ticks.Kind.QUOTES))),
        inputs.answered("asof", trades, PARQUET, inputs.ticks()::joined));
  }

  List<Entrant> diff() {
    return withDuckDb(
        "diff --key l_orderkey,l_linenumber",
        "parquet-diff",
        List.of(lineitem(), inputs.parquet(inputs.nextLineitem())),
        inputs.answered(
            "diff",
            inputs.lineitem(),
            PARQUET,
            () -> new NextDay(inputs.lineitem().get()).changes()));
  }

  List<Entrant> largeSort() {
    return List.of(
        Entrant.of(
                JOIST,
                "Joist",
                "sort --key " + SHIPPING,
                List.of(inputs.copies(lineitem(), COPIES)),
                () ->
                    Check.rows(
                        PARQUET, Order.SHIPPING, inputs.digestOf(inputs.lineitem()).times(COPIES)))
            .withHeap("1g"));
  }

  private static List<Entrant> withDuckDb(
      String call, String work, List<Lazy<Path>> in, Lazy<Check> check) {
    return List.of(
        Entrant.of(JOIST, "Joist", call, in, check), Entrant.of(DUCKDB, "DuckDB", work, in, check));
  }

  private static List<Entrant> withSpark(
      String call, String work, List<Lazy<Path>> in, Lazy<Check> check) {
    return Stream.concat(
            withDuckDb(call, work, in, check).stream(),
            Stream.of(Entrant.of(SPARK, "Spark", work, in, check)))
        .toList();
  }
}
