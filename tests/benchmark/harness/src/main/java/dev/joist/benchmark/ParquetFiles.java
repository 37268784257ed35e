package dev.joist.benchmark;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.duckdb.DuckDBConnection;

/**
 * Parquet files from TSV and back, through DuckDB, so that Joist neither makes nor checks its own.
 */
final class ParquetFiles {
  private static final String TSV = "delim e'\\t', quote '', escape ''";

  private ParquetFiles() {}

  static void write(Path tsv, Path file) {
    write(
        "FROM read_csv(%s, delim = e'\\t', quote = '', header = true, auto_type_candidates = ['bigint', 'decimal(15,2)', 'date', 'timestamp'])"
            .formatted(literal(tsv)),
        file);
  }

  static void write(String query, Path file) {
    run("COPY (%s) TO %s (FORMAT parquet)".formatted(query, literal(file)));
  }

  /** The rows of all parts, in order, as lines of TSV. */
  static void read(Path path, Layout.RowConsumer rows) throws IOException {
    Path text = path.resolveSibling(path.getFileName() + ".text");
    try {
      run(
          "COPY (FROM %s) TO %s (FORMAT csv, header false, %s)"
              .formatted(scan(path), literal(text), TSV));
      Layout.TEXT.read(text, rows);
    } finally {
      Files.deleteIfExists(text);
    }
  }

  /** The parts of a file or folder, in order, as a table in SQL. */
  static String scan(Path path) throws IOException {
    return Parts.of(path).stream()
        .map(ParquetFiles::literal)
        .collect(joining(",", "read_parquet([", "])"));
  }

  /** The rows of a query, with each value as text. */
  static List<List<String>> select(String query) {
    try (Connection connection = connect();
        Statement sql = connection.createStatement();
        ResultSet result = sql.executeQuery(query)) {
      List<List<String>> rows = new ArrayList<>();
      while (result.next()) {
        List<String> row = new ArrayList<>();
        for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
          row.add(result.getString(column));
        }
        rows.add(row);
      }
      return rows;
    } catch (SQLException e) {
      throw new BenchmarkException(String.valueOf(e.getMessage()));
    }
  }

  /** An empty database in memory. */
  static DuckDBConnection connect() throws SQLException {
    return DriverManager.getConnection("jdbc:duckdb:").unwrap(DuckDBConnection.class);
  }

  private static void run(String query) {
    try (Connection connection = connect();
        Statement sql = connection.createStatement()) {
      sql.execute(query);
    } catch (SQLException e) {
      throw new BenchmarkException(String.valueOf(e.getMessage()));
    }
  }

  static String literal(Path path) {
    return "'" + path.toString().replace("'", "''") + "'";
  }
}
