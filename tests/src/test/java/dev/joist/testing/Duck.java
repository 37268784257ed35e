package dev.joist.testing;

import static java.util.Objects.requireNonNullElse;

import de.siegmar.fastcsv.reader.CsvReader;
import java.math.BigDecimal;
import java.math.MathContext;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;

/**
 * DuckDB as an oracle. Rows are compared as text, with numbers by value to 12 digits and local
 * timestamps by value.
 */
public final class Duck implements AutoCloseable {
  private static final MathContext DIGITS = new MathContext(12);

  private final Connection connection = DriverManager.getConnection("jdbc:duckdb:");

  public Duck() throws SQLException {
    run("set threads = 1; set autoinstall_known_extensions = false");
  }

  public Duck run(String sql, Object... arguments) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.execute(sql.formatted(arguments));
    }
    return this;
  }

  /** Null is the empty string. */
  public List<List<String>> query(String sql, Object... arguments) throws SQLException {
    try (Statement statement = connection.createStatement();
        ResultSet result = statement.executeQuery(sql.formatted(arguments))) {
      List<List<String>> rows = new ArrayList<>();
      while (result.next()) {
        List<String> row = new ArrayList<>();
        for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
          row.add(comparable(requireNonNullElse(result.getString(i), "")));
        }
        rows.add(row);
      }
      return rows;
    }
  }

  /** The rows below the header that a command printed as CSV, in the form of {@link #query}. */
  public static List<List<String>> printedBy(Joist.Result result) {
    return CsvReader.builder().skipEmptyLines(false).ofCsvRecord(result.ok().out()).stream()
        .skip(1)
        .map(row -> row.getFields().stream().map(Duck::comparable).toList())
        .toList();
  }

  private static String comparable(String field) {
    if (field.matches("\\d{4}-\\d\\d-\\d\\d[ T]\\d\\d:\\d\\d:\\d\\d(\\.\\d+)?")) {
      return LocalDateTime.parse(field.replace(' ', 'T')).toString();
    }
    return field.matches("-?\\d+(\\.\\d+)?(E-?\\d+)?")
        ? new BigDecimal(field, DIGITS).stripTrailingZeros().toPlainString()
        : field;
  }

  @Override
  public void close() throws SQLException {
    connection.close();
  }
}
