package dev.joist.benchmark.duckdb;

import static java.util.stream.Collectors.joining;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;

/**
 * Runs {@code WORK INPUT… OUTPUT}, or {@code parquet-query SQL OUTPUT}. In text, only keys are
 * parsed: the rest of a row stays one string.
 */
public final class DuckDbPeer {
  private static final String WHOLE_LINES = "delim e'\\x01', quote '', escape '', header false";

  private static final List<String> COMPARED =
      List.of(
          "partkey",
          "suppkey",
          "quantity",
          "extendedprice",
          "discount",
          "tax",
          "returnflag",
          "linestatus",
          "shipdate",
          "commitdate",
          "receiptdate",
          "shipinstruct",
          "shipmode",
          "comment");

  private DuckDbPeer() {}

  public static void main(String[] args) throws SQLException {
    String query =
        switch (args[0]) {
          case "terasort" ->
              "SELECT line FROM %s ORDER BY line".formatted(lines(args[1] + "/part-*", 0));
          case "sort" ->
              """
              SELECT line FROM (SELECT line, string_split(line, chr(9)) AS field FROM %s)
              ORDER BY field[11]::DATE, field[1]::BIGINT, field[4]::INTEGER
              """
                  .formatted(lines(args[1], 1));
          case "small-sort" ->
              "SELECT line FROM %s ORDER BY split_part(line, chr(9), 1)"
                  .formatted(lines(args[1], 1));
          case "parquet-query" -> args[1];
          case "join" ->
              "SELECT l.line || o.rest FROM %s l JOIN %s o USING (id)"
                  .formatted(keyed(args[1]), keyed(args[2]));
          case "group" ->
              "SELECT concat_ws(chr(9), l_partkey, count(*), sum(l_quantity)) FROM read_csv(%s, delim = e'\\t', quote = '', header = true) GROUP BY l_partkey"
                  .formatted(literal(args[1]));
          default -> onParquet(args[0]).formatted(literal(args[1]), literal(args[2]));
        };
    try (Connection connection = DriverManager.getConnection("jdbc:duckdb:");
        Statement sql = connection.createStatement()) {
      sql.execute("SET memory_limit = '%siB'".formatted(System.getProperty("benchmark.memory")));
      // An ORDER BY still holds; the join is free to write from every thread.
      sql.execute("SET preserve_insertion_order = false");
      sql.execute(
          "COPY (%s) TO %s (FORMAT %s)"
              .formatted(
                  query,
                  literal(args[args.length - 1]),
                  args[0].startsWith("parquet") ? "parquet" : "csv, " + WHOLE_LINES));
    }
  }

  /** The query, with places for its inputs. */
  private static String onParquet(String work) {
    return switch (work) {
      case "parquet-sort" -> "FROM %s ORDER BY l_shipdate, l_orderkey, l_linenumber";
      case "parquet-join" ->
          "SELECT * EXCLUDE o_orderkey FROM %s JOIN %s ON l_orderkey = o_orderkey";
      case "parquet-window" ->
          """
    SELECT *, row_number() OVER w, (sum(l_quantity) OVER w)::BIGINT FROM %s
    WINDOW w AS (PARTITION BY l_partkey ORDER BY l_shipdate, l_orderkey, l_linenumber
      ROWS UNBOUNDED PRECEDING)
    """;
      case "parquet-moving-average" ->
          """
          SELECT *, avg(l_quantity) OVER (PARTITION BY l_partkey
                    ORDER BY l_shipdate, l_orderkey, l_linenumber ROWS 6 PRECEDING) FROM %s
          """;
      case "parquet-unnest" ->
          "SELECT l_orderkey, l_shipdate, unnest(string_split(l_comment, ' ')) word FROM %s";
      case "parquet-asof" ->
          "SELECT t.*, quoted, bid FROM %s t ASOF JOIN %s q ON t.symbol = q.symbol AND traded >= quoted";
      case "parquet-diff" ->
          """
    SELECT CASE WHEN o.l_orderkey IS NULL THEN 'added' WHEN n.l_orderkey IS NULL THEN 'removed'
        ELSE 'changed' END, unnest(CASE WHEN n.l_orderkey IS NULL THEN o ELSE n END),
      CASE WHEN o.l_orderkey = n.l_orderkey THEN concat_ws(';', %s) END
    FROM %%s o FULL JOIN %%s n ON o.l_orderkey = n.l_orderkey AND o.l_linenumber = n.l_linenumber
    WHERE o IS DISTINCT FROM n
    ORDER BY coalesce(n.l_orderkey, o.l_orderkey), coalesce(n.l_linenumber, o.l_linenumber)
    """
              .formatted(
                  COMPARED.stream()
                      .map(
                          "CASE WHEN o.l_%1$s IS DISTINCT FROM n.l_%1$s THEN 'l_%1$s' END"
                              ::formatted)
                      .collect(joining(", ")));
      default -> throw new IllegalArgumentException("No such work: " + work);
    };
  }

  private static String keyed(String path) {
    return """
        (SELECT left(line, instr(line, chr(9)) - 1)::BIGINT AS id, line,
                substr(line, instr(line, chr(9))) AS rest FROM %s)
        """
        .formatted(lines(path, 1));
  }

  private static String lines(String path, int headerLines) {
    return """
        read_csv(%s, columns = {'line': 'VARCHAR'}, auto_detect = false, skip = %d,
                 delim = e'\\x01', quote = '', escape = '', header = false)
        """
        .formatted(literal(path), headerLines);
  }

  private static String literal(String text) {
    return "'" + text.replace("'", "''") + "'";
  }
}
