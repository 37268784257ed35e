package dev.joist.format.parquet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.joist.BadDataException;
import dev.joist.codec.Codec;
import dev.joist.core.bytes.ByteSink;
import dev.joist.core.row.ColumnType.Plain;
import dev.joist.core.row.ColumnTypes;
import dev.joist.schema.Column;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.GregorianCalendar;
import java.util.HexFormat;
import java.util.List;
import java.util.TimeZone;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.KeyValue;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.Util;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Types;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What is written for values that did not come from Parquet, and values that need care. */
class ParquetValuesTest {
  @TempDir Path scratch;

  private Path write(PackedTable table) throws IOException {
    return table.write(scratch.resolve("table.parquet"));
  }

  private static PackedTable of(String type, @Nullable String... values) {
    return PackedTable.of(Column.of("c", ColumnTypes.parse(type)), values);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      int8            | -128                          | TINYINT        | -128
      uint16          | 65535                         | USMALLINT      | 65535
      uint64          | 18446744073709551615          | UBIGINT        | 18446744073709551615
      decimal(9,2)    | -9999999.99                   | DECIMAL(9,2)   | -9999999.99
      decimal(19,0)   | -9999999999999999999          | DECIMAL(19,0)  | -9999999999999999999
      number          | 1.50                          | VARCHAR        | 1.50
      json            | {"a":1}                       | JSON           | {"a":1}
      date            | 1000-01-01                    | DATE           | 1000-01-01
      time(3)         | 23:59:59.999                  | TIME           | 23:59:59.999
      timestamp(3)    | 9999-12-31T23:59:59.999       | TIMESTAMP      | 9999-12-31 23:59:59.999
      timestamp(9)    | 2262-01-01T00:00:00.000000001 | TIMESTAMP_NS   | 2262-01-01 00:00:00.000000001
      list<boolean>   | [true,null]                   | BOOLEAN[]      | [true, NULL]
      map<text,float> | {"a":0.5}                     | MAP(VARCHAR, FLOAT) | {a=0.5}
      """)
  void duckDbReadsTheNearestTypeAndTheSameValue(
      String type, String value, String theirType, String theirValue)
      throws IOException, SQLException {
    Path file = write(of(type, value, null));
    try (DuckDb duck = new DuckDb()) {
      assertThat(duck.types(file)).containsExactly("c " + theirType);
      assertThat(duck.lines("SELECT c::VARCHAR" + DuckDb.from(file)))
          .containsExactly(theirValue, null);
    }
  }

  @Test
  void missingTextBecomesNull() throws IOException {
    PackedTable text =
        new PackedTable(
            List.of(Column.of("c").withNulls(List.of("NA"))), of("text", "007", "", "NA").rows());
    assertThat(PackedTable.read(write(text)).text())
        .containsExactly("[\"007\"]", "[null]", "[null]");
  }

  @Test
  void aNanosecondTimestampOutOfRangeIsAnError() {
    assertThatThrownBy(() -> write(of("timestamp(9)", "9999-01-01T00:00:00")))
        .isInstanceOf(BadDataException.class)
        .hasMessageContainingAll("'c'", "9999-01-01T00:00:00", "cannot hold");
  }

  @ParameterizedTest
  @ValueSource(strings = {"ff", "6162636465666768c3", "eda080"})
  void textThatIsNotUtf8IsAnError(String hex) {
    PackedTable table =
        new PackedTable(
            List.of(Column.of("c", Plain.STRING)),
            List.of(PackedTable.field(HexFormat.of().parseHex(hex))));
    assertThatThrownBy(() -> write(table))
        .isInstanceOf(BadDataException.class)
        .hasMessageContaining("not UTF-8");
  }

  @Test
  void everyHalfIsTheFloatThatParquetJavaPrints() {
    for (int half = 0; half < 1 << 16; half++) {
      int bits = Float16.toFloatBits(half);
      assertThat(Float16.fromFloatBits(bits)).isEqualTo(half);
      Binary stored = Binary.fromConstantByteArray(new byte[] {(byte) half, (byte) (half >> 8)});
      assertThat(Float.toString(Float.intBitsToFloat(bits)))
          .isEqualTo(
              Types.required(PrimitiveTypeName.FIXED_LEN_BYTE_ARRAY)
                  .length(2)
                  .as(LogicalTypeAnnotation.float16Type())
                  .named("h")
                  .stringifier()
                  .stringify(stored));
    }
    assertThat(Float16.fromFloatBits(Float.floatToIntBits(0.1f))).isEqualTo(-1);
    assertThat(Float16.fromFloatBits(Float.floatToIntBits(65536))).isEqualTo(-1);
  }

  private PackedTable saying(PackedTable table, String key, String value) throws IOException {
    return PackedTable.read(
        Footers.change(
            write(table),
            footer -> footer.addToKey_value_metadata(new KeyValue(key).setValue(value))));
  }

  /** Spark's legacy mode counts days as {@link GregorianCalendar} does. */
  @ParameterizedTest
  @CsvSource({
    "org.apache.spark.legacyDateTime,''",
    "org.apache.spark.version,2.4.8",
    "writer.date.proleptic,false"
  })
  void legacyDatesAreThoseThatTheirWriterMeant(String key, String value) throws IOException {
    List<String> meant =
        List.of(
            "0001-01-01",
            "1000-01-01",
            "1500-02-28",
            "1500-03-01",
            "1582-10-04",
            "1582-10-15",
            "2024-02-29");
    String[] stored =
        meant.stream()
            .map(LocalDate::parse)
            .map(
                day -> {
                  GregorianCalendar legacy =
                      new GregorianCalendar(TimeZone.getTimeZone(ZoneOffset.UTC));
                  legacy.clear();
                  legacy.set(day.getYear(), day.getMonthValue() - 1, day.getDayOfMonth());
                  return LocalDate.ofInstant(legacy.toInstant(), ZoneOffset.UTC).toString();
                })
            .toArray(String[]::new);
    assertThat(stored[1]).isEqualTo("1000-01-06");
    assertThat(saying(of("date", stored), key, value).text())
        .isEqualTo(of("date", meant.toArray(String[]::new)).text());
  }

  @Test
  void aNewSparksDatesStayAsTheyAre() throws IOException {
    assertThat(saying(of("date", "1000-01-06"), "org.apache.spark.version", "3.0.0").text())
        .containsExactly("[\"1000-01-06\"]");
  }

  @Test
  void anEarlyLegacyTimestampIsAnError() {
    assertThatThrownBy(
            () ->
                saying(
                    of("instant", "1899-12-31T23:59:59Z"), "org.apache.spark.legacyDateTime", ""))
        .isInstanceOf(BadDataException.class)
        .hasMessageContainingAll("table.parquet", "legacy calendar");
  }

  @Test
  void duckDbFindsANanThatBoundsWouldHide() throws IOException, SQLException {
    Path file = write(of("double", "1", "NaN", "2"));
    try (DuckDb duck = new DuckDb()) {
      assertThat(duck.lines("SELECT count(*)" + DuckDb.from(file) + " WHERE c > 5000"))
          .containsExactly("1");
    }
  }

  @Test
  void levelsInTheFirstVersionsBitOrderAreRead() throws IOException {
    Path file = of("int", "1", null, "2").write(scratch.resolve("old.parquet"), Codec.NONE, 1);
    // The levels 1, 0, 1 from the highest bit down, and then two plain values.
    byte[] page = HexFormat.of().parseHex("a0" + "07000000" + "08000000");
    ByteSink out = new ByteSink();
    Util.writePageHeader(
        new PageHeader(PageType.DATA_PAGE, page.length, page.length)
            .setData_page_header(
                new DataPageHeader(3, Encoding.PLAIN, Encoding.BIT_PACKED, Encoding.BIT_PACKED)),
        out);
    out.write(page);
    byte[] bytes = Files.readAllBytes(file);
    System.arraycopy(out.array(), 0, bytes, 4, out.size());
    assertThat(PackedTable.read(Files.write(file, bytes)).text())
        .containsExactly("[7]", "[null]", "[8]");
  }
}
