package dev.joist.benchmark;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Path;
import java.util.List;

/**
 * Work as SQL. Its Parquet outputs are checked inside DuckDB, since they may be too large to turn
 * into text.
 *
 * @param rows a query for the right rows, in any order
 * @param order the columns that they are sorted by, if any; {@code DESC} may follow a number's name
 */
record Query(String rows, List<String> order) {
  static Query of(String rows, String... order) {
    return new Query(rows, List.of(order));
  }

  /** Only the first rows in the order. */
  Query first(int count) {
    return new Query(sql() + " LIMIT " + count, order);
  }

  /** The whole work, with its order. */
  String sql() {
    return order.isEmpty()
        ? rows
        : "FROM (%s) ORDER BY %s".formatted(rows, String.join(", ", order));
  }

  /** Runs the query. */
  Digest answer() {
    return digest("(" + rows + ")");
  }

  Check check(Digest answer) {
    return output -> {
      String written = ParquetFiles.scan(output);
      if (!names(written).equals(names("(" + rows + ")"))) {
        throw new BenchmarkException("wrong columns: " + names(written));
      }
      digest(written).checkIs(answer);
      checkOrder(output);
    };
  }

  private static List<String> names(String table) {
    return columns(table).stream().map(column -> column.get(0)).toList();
  }

  /** Each column's name and type. */
  private static List<List<String>> columns(String table) {
    return ParquetFiles.select(
        "SELECT column_name, column_type FROM (DESCRIBE FROM " + table + ")");
  }

  /** Hashes the values as the query's types, since a writer may choose a decimal's precision. */
  private Digest digest(String table) {
    String values =
        columns("(" + rows + ")").stream()
            .map(column -> "\"%s\"::%s".formatted(column.get(0), column.get(1)))
            .collect(joining(", "));
    List<String> totals =
        ParquetFiles.select(
                "SELECT count(*), coalesce(sum(hash(hash(%s))), 0) FROM %s"
                    .formatted(values, table))
            .get(0);
    return new Digest(Long.parseLong(totals.get(0)), new BigInteger(totals.get(1)).longValue());
  }

  /** A window with no order of its own takes the rows as they are stored. */
  void checkOrder(Path output) throws IOException {
    if (order.isEmpty()) {
      return;
    }
    List<String> keys = order.stream().map(key -> key.replaceFirst("(.*) DESC", "-$1")).toList();
    String descends = "false";
    for (int i = keys.size() - 1; i >= 0; i--) {
      descends =
          "(%1$s < lag(%1$s) OVER () OR %1$s = lag(%1$s) OVER () AND %2$s)"
              .formatted(keys.get(i), descends);
    }
    String misplaced =
        ParquetFiles.select(
                "SELECT count(*) FROM (SELECT %s AS descends FROM %s) WHERE descends"
                    .formatted(descends, ParquetFiles.scan(output)))
            .get(0)
            .get(0);
    if (!misplaced.equals("0")) {
      throw new BenchmarkException("rows out of order: " + misplaced);
    }
  }
}
