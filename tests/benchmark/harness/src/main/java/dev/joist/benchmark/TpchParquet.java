package dev.joist.benchmark;

import static java.util.stream.Collectors.joining;

import io.trino.tpch.TpchColumn;
import io.trino.tpch.TpchEntity;
import io.trino.tpch.TpchTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.stream.IntStream;
import org.duckdb.DuckDBAppender;
import org.duckdb.DuckDBConnection;

/** Has DuckDB write a TPC-H table straight from the generator into Parquet. */
final class TpchParquet {
  private TpchParquet() {}

  /** Fills a folder with a file for each unit of scale, so that a file's rows fit in memory. */
  static void write(TpchTable<?> table, double scale, Path folder) throws IOException {
    boolean grows = !List.of(TpchTable.NATION, TpchTable.REGION).contains(table);
    int parts = grows ? (int) Math.ceil(scale) : 1;
    Files.createDirectories(folder);
    IntStream.rangeClosed(1, parts)
        .parallel()
        .forEach(
            part ->
                writePart(
                    table, scale, part, parts, folder.resolve("%03d.parquet".formatted(part))));
  }

  private static <E extends TpchEntity> void writePart(
      TpchTable<E> table, double scale, int part, int parts, Path file) {
    List<TpchColumn<E>> columns = table.getColumns();
    try (DuckDBConnection duckDb = ParquetFiles.connect();
        Statement sql = duckDb.createStatement()) {
      sql.execute(
          columns.stream()
              .map(column -> column.getColumnName() + " " + type(column))
              .collect(joining(", ", "CREATE TABLE generated (", ")")));
      try (DuckDBAppender out = duckDb.createAppender("generated")) {
        for (E row : table.createGenerator(scale, part, parts)) {
          out.beginRow();
          for (TpchColumn<E> column : columns) {
            append(column, row, out);
          }
          out.endRow();
        }
      }
      sql.execute("COPY generated TO %s (FORMAT parquet)".formatted(ParquetFiles.literal(file)));
    } catch (SQLException e) {
      throw new BenchmarkException(String.valueOf(e.getMessage()));
    }
  }

  private static String type(TpchColumn<?> column) {
    return switch (column.getType().getBase()) {
      case IDENTIFIER -> "BIGINT";
      case INTEGER -> "INTEGER";
      case DOUBLE -> "DECIMAL(15,2)";
      case DATE -> "DATE";
      case VARCHAR -> "VARCHAR";
    };
  }

  private static <E extends TpchEntity> void append(TpchColumn<E> column, E row, DuckDBAppender out)
      throws SQLException {
    switch (column.getType().getBase()) {
      case IDENTIFIER -> out.append(column.getIdentifier(row));
      case INTEGER -> out.append(column.getInteger(row));
      case DOUBLE -> out.appendDecimal(Math.round(column.getDouble(row) * 100));
      case DATE -> out.appendEpochDays(column.getDate(row));
      case VARCHAR -> out.append(column.getString(row));
    }
  }
}
