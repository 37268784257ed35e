package dev.joist.format.parquet;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.joist.core.bytes.ByteSink;
import dev.joist.core.row.ColumnType;
import dev.joist.core.row.ColumnTypes;
import dev.joist.core.row.Moment;
import dev.joist.schema.Column;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.file.Path;
import java.sql.Array;
import java.sql.Blob;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Struct;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/** DuckDB, as a reader and a writer that shares no code with Joist. */
final class DuckDb implements AutoCloseable {
  private final Connection connection;

  DuckDb() throws SQLException {
    Properties settings = new Properties();
    settings.setProperty("threads", "1");
    settings.setProperty("autoinstall_known_extensions", "false");
    connection = DriverManager.getConnection("jdbc:duckdb:", settings);
  }

  static String from(Path file) {
    return " FROM read_parquet('" + file + "')";
  }

  void run(String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.execute(sql);
    }
  }

  /** The rows of a query, each as its values' text. */
  List<String> lines(String sql) throws SQLException {
    List<String> lines = new ArrayList<>();
    try (Statement statement = connection.createStatement();
        ResultSet rows = statement.executeQuery(sql)) {
      while (rows.next()) {
        lines.add(rows.getString(1));
      }
    }
    return lines;
  }

  List<String> types(Path file) throws SQLException {
    return lines("SELECT column_name || ' ' || column_type FROM (DESCRIBE" + from(file) + ")");
  }

  List<String> text(Path file) throws SQLException {
    return lines("SELECT whole_row::VARCHAR" + from(file) + " whole_row");
  }

  /** A file's rows, packed as values of these columns. */
  PackedTable read(Path file, List<Column> columns) throws SQLException {
    List<byte[]> packed = new ArrayList<>();
    try (Statement statement = connection.createStatement();
        ResultSet rows = statement.executeQuery("SELECT *" + from(file))) {
      assertThat(rows.getMetaData().getColumnCount()).isEqualTo(columns.size());
      while (rows.next()) {
        ByteSink row = new ByteSink();
        for (int i = 0; i < columns.size(); i++) {
          ColumnType type = columns.get(i).type();
          boolean local = type instanceof ColumnType.Timestamp time && !time.zoned();
          field(
              local ? rows.getObject(i + 1, LocalDateTime.class) : rows.getObject(i + 1),
              type,
              row);
        }
        packed.add(row.toArray());
      }
    }
    return new PackedTable(columns, packed);
  }

  private static void field(@Nullable Object value, ColumnType type, ByteSink out)
      throws SQLException {
    out.write(
        PackedTable.field(
            value == null
                ? null
                : ColumnType.isNested(type) ? nested(value, type) : scalar(value, type)));
  }

  private static byte[] nested(Object value, ColumnType type) throws SQLException {
    ByteSink out = new ByteSink();
    if (type instanceof ColumnType.ListOf list) {
      for (Object element : (Object[]) ((Array) value).getArray()) {
        field(element, list.element(), out);
      }
    } else if (type instanceof ColumnType.MapOf map) {
      for (Map.Entry<?, ?> entry : ((Map<?, ?>) value).entrySet()) {
        field(entry.getKey(), map.key(), out);
        field(entry.getValue(), map.value(), out);
      }
    } else {
      Object[] members = ((Struct) value).getAttributes();
      for (int i = 0; i < members.length; i++) {
        field(members[i], ((ColumnType.Struct) type).types().get(i), out);
      }
    }
    return out.toArray();
  }

  private static byte[] scalar(Object value, ColumnType type) throws SQLException {
    if (value instanceof Blob blob) {
      return blob.length() == 0 ? new byte[0] : blob.getBytes(1, (int) blob.length());
    }
    if (value instanceof Boolean truth) {
      return PackedTable.integer(truth ? 1 : 0);
    }
    if (value instanceof Float || value instanceof Double) {
      return PackedTable.floating(((Number) value).doubleValue(), type);
    }
    if (value instanceof Number) {
      return PackedTable.integer(
          new BigDecimal(value.toString())
              .setScale(ColumnTypes.asDecimal(type).scale())
              .unscaledValue());
    }
    if (value instanceof LocalDate day) {
      return PackedTable.integer(day.toEpochDay());
    }
    if (value instanceof LocalTime time) {
      return units(time.atDate(LocalDate.EPOCH).toInstant(ZoneOffset.UTC), type);
    }
    if (value instanceof LocalDateTime time) {
      return units(time.toInstant(ZoneOffset.UTC), type);
    }
    if (value instanceof Timestamp time) {
      return units(time.toInstant(), type);
    }
    if (value instanceof OffsetDateTime time) {
      return units(time.toInstant(), type);
    }
    return value.toString().getBytes(UTF_8);
  }

  private static byte[] units(Instant time, ColumnType type) {
    BigInteger nanos =
        BigInteger.valueOf(time.getEpochSecond())
            .multiply(BigInteger.TEN.pow(9))
            .add(BigInteger.valueOf(time.getNano()));
    return PackedTable.integer(nanos.divide(BigInteger.valueOf(Moment.nanosPerUnit(type))));
  }

  @Override
  public void close() throws SQLException {
    connection.close();
  }
}
