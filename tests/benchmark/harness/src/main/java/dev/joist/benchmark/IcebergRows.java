package dev.joist.benchmark;

import static dev.joist.benchmark.Tool.JOIST;
import static dev.joist.benchmark.Tool.SPARK;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** The entrants of the rows on Iceberg tables, which Spark made. */
record IcebergRows(Inputs inputs) {
  private static final String SHIPPING = "l_shipdate,l_orderkey,l_linenumber";

  /** One lineitem in a hundred. They lie in every file. */
  private static final String CHANGED = "hash(l_orderkey, l_linenumber) % 100 = 0";

  List<Entrant> compact() {
    return inPlace(
        "small",
        () -> List.of("compact", IcebergCopy.NAME, "--key", SHIPPING),
        () -> List.of("iceberg-compact", SHIPPING),
        this::sortedFiles);
  }

  /** Each file is sorted. Their names need not tell their order. */
  private Check sortedFiles() throws IOException {
    Query sorted = Query.of("FROM " + lineitem(), SHIPPING.split(",", -1));
    Check rows = check("compact", () -> Query.of(sorted.rows())).get();
    return folder -> {
      rows.verify(folder);
      for (Path file : Parts.of(folder)) {
        sorted.checkOrder(file);
      }
    };
  }

  List<Entrant> merge() {
    Lazy<String> merged =
        () ->
            "SELECT * REPLACE (if(%s, l_quantity + 1, l_quantity) AS l_quantity) FROM %s"
                .formatted(CHANGED, lineitem());
    Lazy<Path> changes =
        inputs.selected("lineitem-changes", () -> merged.get() + " WHERE " + CHANGED);
    return inPlace(
        "whole",
        () ->
            List.of(
                "merge",
                IcebergCopy.NAME,
                changes.get().toString(),
                "--key",
                "l_orderkey,l_linenumber",
                "-o",
                IcebergCopy.NAME,
                "--overwrite"),
        () -> Bench.words("iceberg-merge", List.of(changes)),
        check("merge", () -> Query.of(merged.get())));
  }

  List<Entrant> join() {
    Lazy<Check> check =
        check(
            "join",
            () ->
                Query.of(
                    "SELECT * EXCLUDE o_orderkey FROM %s JOIN %s ON l_orderkey = o_orderkey"
                        .formatted(
                            lineitem(), ParquetFiles.scan(inputs.parquet(inputs.orders()).get()))));
    return List.of(
        Entrant.of(
            JOIST,
            "Joist",
            inCatalog(
                "join iceberg://lake/db.lineitem iceberg://lake/db.orders --on l_orderkey=o_orderkey"),
            check),
        Entrant.of(SPARK, "Spark", "iceberg-join", List.of(inputs.warehouse()), check));
  }

  List<Entrant> read() {
    String group = "group --by l_returnflag --agg count,sum(l_quantity)";
    Lazy<Check> check =
        check(
            "read",
            () ->
                Query.of(
                    "SELECT l_returnflag, count(*) AS count, sum(l_quantity) AS sum_l_quantity FROM %s GROUP BY ALL"
                        .formatted(lineitem())));
    return List.of(
        Entrant.of(JOIST, "Joist, the table", inCatalog(group + " iceberg://lake/db.small"), check),
        Entrant.of(
            JOIST, "Joist, its files as a folder", group, List.of(inputs.filesOf("small")), check));
  }

  private String lineitem() throws IOException {
    return ParquetFiles.scan(inputs.parquet(inputs.lineitem()).get());
  }

  private Lazy<List<String>> inCatalog(String words) {
    return () ->
        Stream.concat(
                Stream.of(words.split(" ", -1)),
                IcebergCopy.catalog(inputs.warehouse().get()).stream())
            .toList();
  }

  private Lazy<Check> check(String name, Lazy<Query> query) {
    return () -> query.get().check(inputs.answer("iceberg-" + name, () -> query.get().answer()));
  }

  /** Jobs that rewrite all files of a copy of a table. */
  private List<Entrant> inPlace(
      String table, Lazy<List<String>> joist, Lazy<List<String>> spark, Lazy<Check> ofFiles) {
    Lazy<Check> check =
        () -> {
          Check files = ofFiles.get();
          return warehouse -> files.verify(new IcebergCopy(warehouse).rewritten());
        };
    Lazy<Path> start = () -> inputs.warehouse().get().resolve("db/" + table);
    return List.of(
        Entrant.of(JOIST, "Joist", joist, check).changing(start),
        Entrant.of(SPARK, "Spark", spark, check).changing(start));
  }
}
