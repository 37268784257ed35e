package dev.joist.format.parquet;

import static org.assertj.core.api.Assertions.assertThat;

import dev.joist.core.row.ColumnTypes;
import dev.joist.schema.Column;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.parquet.example.data.simple.NanoTime;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.KeyValue;
import org.apache.parquet.format.Type;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a footer says of its writer decides what INT96 means, and a copy says the same. */
class ProvenanceTest {
  @TempDir Path scratch;

  /** The stored value is 03:00 on the Julian day of 2024-05-02. */
  @ParameterizedTest
  @CsvSource({
    "spark_schema,org.apache.spark.version,4.1.2,2024-05-02T03:00:00Z,parquet-mr",
    "hive_schema,other,none,2024-05-02T03:00:00Z,parquet-mr",
    "hive_schema,writer.time.zone,America/Los_Angeles,2024-05-01T20:00:00,joist",
    "schema,other,none,2024-05-02T03:00:00,joist"
  })
  void int96IsWhatItsWriterMeant(
      String root, String key, String value, String meant, String program) throws IOException {
    MessageType schema =
        MessageTypeParser.parseMessageType("message " + root + " { optional int96 t; }");
    Path file =
        ParquetJava.write(
            scratch.resolve("in.parquet"),
            schema,
            List.of(
                new SimpleGroup(schema)
                    .append("t", new NanoTime(2_460_433, 3 * 3_600_000_000_000L))),
            builder -> builder.withExtraMetaData(Map.of(key, value)));
    PackedTable table = PackedTable.read(file);
    assertThat(table.text()).containsExactly("[\"" + meant + "\"]");
    Path copy = table.write(scratch.resolve("copy.parquet"));
    assertThat(PackedTable.read(copy).text()).isEqualTo(table.text());
    FileMetaData footer = Footers.of(copy);
    assertThat(footer.schema.get(1).type).isEqualTo(Type.INT96);
    assertThat(footer.created_by).startsWith(program);
    assertThat(footer.key_value_metadata)
        .contains(new KeyValue("writer.date.proleptic").setValue("true"));
  }

  @ParameterizedTest
  @CsvSource({
    "time(3),01:02:03,TIME_MILLIS",
    "time(6),01:02:03,TIME_MICROS",
    "timestamp(3),2024-05-01T01:02:03,TIMESTAMP_MILLIS",
    "timestamp(6),2024-05-01T01:02:03,TIMESTAMP_MICROS"
  })
  void localTimesHaveTheOldAnnotationToo(String type, String value, ConvertedType old)
      throws IOException {
    Path file =
        PackedTable.of(Column.of("t", ColumnTypes.parse(type)), value)
            .write(scratch.resolve("a.parquet"));
    assertThat(Footers.of(file).schema.get(1).converted_type).isEqualTo(old);
    assertThat(PackedTable.read(file).text()).containsExactly("[\"" + value + "\"]");
  }
}
