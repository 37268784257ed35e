package dev.joist.benchmark.duckdb;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;

/** Runs {@code WORK INPUT… OUTPUT}. Only keys are parsed: the rest of a row stays one string. */
public final class DuckDbPeer {
  private static final String WHOLE_LINES = "delim e'\\x01', quote '', escape '', header false";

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
          case "join" ->
              "SELECT l.line || o.rest FROM %s l JOIN %s o USING (id)"
                  .formatted(keyed(args[1]), keyed(args[2]));
          default -> throw new IllegalArgumentException("No such work: " + args[0]);
        };
    try (Connection connection = DriverManager.getConnection("jdbc:duckdb:");
        Statement sql = connection.createStatement()) {
      sql.execute("SET memory_limit = '4GiB'");
      // An ORDER BY still holds; the join is free to write from every thread.
      sql.execute("SET preserve_insertion_order = false");
      sql.execute(
          "COPY (%s) TO %s (FORMAT csv, %s)"
              .formatted(query, literal(args[args.length - 1]), WHOLE_LINES));
    }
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
