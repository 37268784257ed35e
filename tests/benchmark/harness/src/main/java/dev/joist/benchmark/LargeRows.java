package dev.joist.benchmark;

import static dev.joist.benchmark.Tool.DUCKDB;
import static dev.joist.benchmark.Tool.JOIST;
import static dev.joist.benchmark.Tool.JOIST_ON_SPARK;

import java.io.IOException;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The entrants of the rows on TPC-H at scale 8, from Parquet to Parquet. In a call or a query,
 * {@code @name} is a table.
 */
record LargeRows(Inputs inputs) {
  private static final Pattern TABLE = Pattern.compile("@(\\w+)");
  private static final String REVENUE = "sum(l_extendedprice * (1 - l_discount))";
  private static final String JOIN = "join @lineitem @orders --on l_orderkey=o_orderkey";
  private static final String JOINED =
      "SELECT * EXCLUDE o_orderkey FROM @lineitem JOIN @orders ON l_orderkey = o_orderkey";
  private static final String ONE_DAY = "o_orderdate = date '1995-03-15'";

  List<Entrant> group() {
    return withDuckDb(
        "group",
        call("group @lineitem --by l_partkey --agg count,sum(l_quantity)"),
        Query.of(
            "SELECT l_partkey, count(*) AS count, sum(l_quantity) AS sum_l_quantity FROM @lineitem GROUP BY ALL"));
  }

  List<Entrant> q1() {
    String shipped = "l_shipdate <= date '1998-09-02'";
    String charge = "sum(l_extendedprice * (1 - l_discount) * (1 + l_tax))";
    return withDuckDb(
        "q1",
        call(
            "group @lineitem --by l_returnflag,l_linestatus",
            "--filter",
            shipped,
            "--agg",
            "quantity = sum(l_quantity), price = sum(l_extendedprice), revenue = %s, charge = %s, count"
                .formatted(REVENUE, charge)),
        Query.of(
            """
            SELECT l_returnflag, l_linestatus, sum(l_quantity) AS quantity,
              sum(l_extendedprice) AS price, %s AS revenue, %s AS charge, count(*) AS count
            FROM @lineitem WHERE %s GROUP BY ALL
            """
                .formatted(REVENUE, charge, shipped),
            "l_returnflag",
            "l_linestatus"));
  }

  List<Entrant> day() {
    return withDuckDb(
        "day", call(JOIN, "--filter", ONE_DAY), Query.of(JOINED + " WHERE " + ONE_DAY));
  }

  List<Entrant> dayOnFlink() {
    return List.of(day().get(0).withOption("--runner", "flink"));
  }

  List<Entrant> dayOnSpark() {
    Entrant local = day().get(0);
    return List.of(Entrant.of(JOIST_ON_SPARK, local.label(), local.words(), local.check()));
  }

  List<Entrant> top() {
    return withDuckDb(
        "top",
        call("sort @lineitem --key l_extendedprice:desc,l_orderkey,l_linenumber --limit 100"),
        Query.of("FROM @lineitem", "l_extendedprice DESC", "l_orderkey", "l_linenumber")
            .first(100));
  }

  List<Entrant> join() {
    return withDuckDb("join", call(JOIN), Query.of(JOINED));
  }

  List<Entrant> sort() {
    return withDuckDb(
        "sort",
        call("sort @lineitem --key l_shipdate,l_orderkey,l_linenumber"),
        Query.of("FROM @lineitem", "l_shipdate", "l_orderkey", "l_linenumber"));
  }

  List<Entrant> q3() {
    return fromJobFile(
        "q3",
        Query.of(
                """
                SELECT l_orderkey, %s AS revenue, o_orderdate, o_shippriority
                FROM @customer, @orders, @lineitem
                WHERE c_mktsegment = 'BUILDING' AND c_custkey = o_custkey AND l_orderkey = o_orderkey
                  AND o_orderdate < date '1995-03-15' AND l_shipdate > date '1995-03-15'
                GROUP BY ALL
                """
                    .formatted(REVENUE),
                "revenue DESC",
                "o_orderdate")
            .first(10));
  }

  List<Entrant> q5() {
    return fromJobFile(
        "q5",
        Query.of(
            """
            SELECT n_name, %s AS revenue
            FROM @customer, @orders, @lineitem, @supplier, @nation, @region
            WHERE c_custkey = o_custkey AND l_orderkey = o_orderkey AND l_suppkey = s_suppkey
              AND c_nationkey = s_nationkey AND s_nationkey = n_nationkey
              AND n_regionkey = r_regionkey AND r_name = 'ASIA'
              AND o_orderdate >= date '1994-01-01' AND o_orderdate < date '1995-01-01'
            GROUP BY ALL
            """
                .formatted(REVENUE),
            "revenue DESC"));
  }

  /** The job's tables are those of the query, which are made for its answer. */
  private List<Entrant> fromJobFile(String name, Query query) {
    return withDuckDb(
        name,
        () ->
            List.of(
                "template",
                "run",
                inputs.jobFile(name).toString(),
                "--set",
                "tables=" + inputs.largeTable("lineitem").getParent()),
        query);
  }

  private List<Entrant> withDuckDb(String name, Lazy<List<String>> call, Query query) {
    Lazy<Check> check =
        () -> {
          Query bound = bind(query);
          return bound.check(inputs.answer("large-" + name, bound::answer));
        };
    return List.of(
        Entrant.of(JOIST, "Joist", call, check),
        Entrant.of(DUCKDB, "DuckDB", () -> List.of("parquet-query", bind(query).sql()), check));
  }

  /** Joist's words, and then further ones that may have spaces. */
  private Lazy<List<String>> call(String words, String... more) {
    return () -> {
      String[] all = words.split(" ", -1);
      for (int i = 0; i < all.length; i++) {
        if (all[i].startsWith("@")) {
          all[i] = inputs.largeTable(all[i].substring(1)).toString();
        }
      }
      return Stream.concat(Stream.of(all), Stream.of(more)).toList();
    };
  }

  private Query bind(Query query) throws IOException {
    StringBuilder rows = new StringBuilder();
    Matcher table = TABLE.matcher(query.rows());
    while (table.find()) {
      String scan = ParquetFiles.scan(inputs.largeTable(table.group(1)));
      table.appendReplacement(rows, Matcher.quoteReplacement(scan));
    }
    return new Query(table.appendTail(rows).toString(), query.order());
  }
}
