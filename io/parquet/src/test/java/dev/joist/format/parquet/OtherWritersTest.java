package dev.joist.format.parquet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.joist.BadDataException;
import dev.joist.codec.Codec;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The files of the Parquet project's own collection, and DuckDB's. */
class OtherWritersTest {
  private static final Path FOLDER =
      Path.of(System.getProperty("joist.root"), "../shared/data/parquet");
  private static final Set<String> OWN_TESTS =
      Set.of("datapage_v1-corrupt-checksum.parquet", "int96_from_spark.parquet");

  /** DuckDB refuses these, so parquet-java reads them. */
  private static final Set<String> NOT_FOR_DUCKDB =
      Set.of(
          "byte_stream_split_extended.gzip.parquet",
          "hadoop_lz4_compressed.parquet",
          "non_hadoop_lz4_compressed.parquet",
          "map_no_value.parquet");

  @TempDir Path scratch;

  private static Path shared(String name) {
    assumeTrue(Files.isDirectory(FOLDER), "the shared data is not at " + FOLDER);
    return FOLDER.resolve(name);
  }

  static List<String> files() throws IOException {
    try (Stream<Path> all = Files.list(shared(""))) {
      return all.map(file -> file.getFileName().toString())
          .filter(name -> name.endsWith(".parquet") && !OWN_TESTS.contains(name))
          .sorted()
          .toList();
    }
  }

  @ParameterizedTest
  @MethodSource("files")
  void readsTheRowsThatAnotherReaderDoesAndWritesThemAgain(String name)
      throws IOException, SQLException {
    PackedTable table = PackedTable.read(shared(name));
    Path copy = table.write(scratch.resolve("copy.parquet"));
    PackedTable again = PackedTable.read(copy);
    assertThat(again.columns()).isEqualTo(table.columns());
    assertThat(again.rows()).containsExactlyElementsOf(table.rows());
    try (DuckDb duck = new DuckDb()) {
      Path usual = table.withoutDeclarations().write(scratch.resolve("usual.parquet"));
      assertThat(duck.read(usual, table.columns()).text()).isEqualTo(table.text());
      if (NOT_FOR_DUCKDB.contains(name)) {
        // parquet-java reads LZ4 only with Hadoop's framing, and those two files have the same
        // rows.
        assertThat(ParquetJava.values(copy))
            .isEqualTo(ParquetJava.values(shared(name.replace("non_hadoop", "hadoop"))));
      } else {
        assertThat(table.text()).isEqualTo(duck.read(shared(name), table.columns()).text());
        assertThat(duck.types(copy)).isEqualTo(duck.types(shared(name)));
        assertThat(duck.text(copy)).isEqualTo(duck.text(shared(name)));
      }
    }
  }

  @Test
  void aWrongChecksumIsAnError() {
    Path file = shared("datapage_v1-corrupt-checksum.parquet");
    assertThatThrownBy(() -> PackedTable.read(file))
        .isInstanceOf(BadDataException.class)
        .hasMessageContaining("corrupt-checksum.parquet is damaged")
        .hasMessageContaining("fails its checksum");
  }

  /** The values are those that the collection's notes give, in microseconds. */
  @Test
  void sparksFarYearsSurviveARoundTrip() throws IOException {
    PackedTable table = PackedTable.read(shared("int96_from_spark.parquet"));
    List<byte[]> expected =
        Stream.of(
                1704141296123456L,
                1704070800000000L,
                253402225200000000L,
                1735599600000000L,
                null,
                9089380393200000000L)
            .map(micros -> PackedTable.field(micros == null ? null : PackedTable.integer(micros)))
            .toList();
    assertThat(table.rows()).containsExactlyElementsOf(expected);
    assertThat(PackedTable.read(table.write(scratch.resolve("copy.parquet"))).rows())
        .containsExactlyElementsOf(expected);
  }

  @ParameterizedTest
  @ValueSource(strings = {"V1", "V2"})
  void everyTypeOfDuckDbsComesBackAsItWas(String version) throws IOException, SQLException {
    Path file = scratch.resolve("duck.parquet");
    try (DuckDb duck = new DuckDb()) {
      duck.run(
          """
          COPY (SELECT i % 3 = 0 b, (i % 100 - 50)::TINYINT i8, (i % 200)::UTINYINT u8, (i - 999)::SMALLINT i16,
            (4294967295 - i)::UINTEGER u32, (18446744073709551615 - i::HUGEINT * 6e15::HUGEINT)::UBIGINT u64,
            nullif(i * -7919, -7919) i64, (i / 7)::FLOAT f, i / -7 d, (i / 8)::DECIMAL(9,3) d9,
            (i / -8)::DECIMAL(18,3) d18, ((i - 9)::HUGEINT * 1e28::HUGEINT)::DECIMAL(38,2) d38,
            repeat('é', i % 90) || i s, encode(i::VARCHAR) bytes, md5(i::VARCHAR)::UUID id, json_object('n', i) j,
            DATE '0900-01-01' + (i * 300)::INT "day", TIME '00:00:00.000001' + to_seconds(i) "time",
            TIMESTAMP '9999-01-01' - to_days(i) "local", to_timestamp(i * 1e5) instant,
            make_timestamp_ns(i * 1000000007) nanos, [[i, NULL], [], NULL] list,
            {'a': nullif(i % 4, 0), 'm': MAP {i::VARCHAR: [i % 2 = 0]}} members
          FROM range(3000) t(i)) TO 'FILE' (PARQUET_VERSION EDITION, ROW_GROUP_SIZE 2048)
          """
              .replace("FILE", file.toString())
              .replace("EDITION", version));
      PackedTable table = PackedTable.read(file);
      assertThat(table.text()).isEqualTo(duck.read(file, table.columns()).text());
      Path copy = table.write(scratch.resolve("copy.parquet"), Codec.ZSTD, 3);
      assertThat(duck.types(copy)).isEqualTo(duck.types(file));
      assertThat(duck.text(copy)).isEqualTo(duck.text(file));
    }
  }
}
