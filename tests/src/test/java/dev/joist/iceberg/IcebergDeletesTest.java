package dev.joist.iceberg;

import static dev.joist.iceberg.GenericTable.record;
import static dev.joist.iceberg.IcebergReadTest.PEOPLE;
import static org.apache.iceberg.types.Types.NestedField.optional;
import static org.assertj.core.api.Assertions.assertThat;

import dev.joist.core.bytes.Slice;
import dev.joist.testing.Joist;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class IcebergDeletesTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({"PARQUET,2", "ORC,2", "AVRO,2", "PARQUET,3", "ORC,3", "AVRO,3"})
  void positionsHoldWhereverAFileIsEntered(FileFormat format, int version) throws IOException {
    GenericTable table =
        GenericTable.create(folder, PEOPLE, PartitionSpec.unpartitioned(), version, format);
    table
        .table()
        .updateProperties()
        .set("write.parquet.row-group-size-bytes", "8000")
        .set("write.orc.stripe-size-bytes", "1000")
        .set("orc.rows.between.memory.checks", "100")
        .commit();
    List<DataFile> files = new ArrayList<>();
    for (int start : new int[] {0, 12_000}) {
      files.addAll(
          table.append(
              IntStream.range(start, start + 12_000)
                  .mapToObj(i -> table.row(i, "n" + i))
                  .toList()));
    }
    if (format != FileFormat.AVRO) {
      assertThat(files.get(0).splitOffsets()).hasSizeGreaterThan(1);
    }
    table.deletePositions(files, 0, 1023, 1024, 11_001, 11_999);
    table.append(table.row(24_000, "last"));

    List<String> expected =
        table.rows().stream()
            .map(row -> (Integer) ((List<?>) row).get(0))
            .filter(id -> id >= 11_000)
            .sorted()
            .map(id -> id + ",n" + id)
            .toList();
    assertThat(expected).hasSize(13_001 - 7);
    Joist.Result sorted =
        Joist.run("sort", table.name(), "--key", "id", "--filter", "id >= 11000 and id < 24000")
            .ok();
    assertThat(sorted.lines().stream().skip(1).toList())
        .isEqualTo(expected.subList(0, expected.size() - 1));
  }

  @ParameterizedTest
  @CsvSource({"PARQUET", "ORC", "AVRO"})
  void anEqualityDeleteTakesOnlyOlderRowsOfItsPartition(FileFormat format) throws IOException {
    Schema schema =
        new Schema(
            optional(1, "id", Types.IntegerType.get()),
            optional(2, "name", Types.StringType.get()),
            optional(3, "part", Types.IntegerType.get()));
    GenericTable table =
        GenericTable.create(
            folder, schema, PartitionSpec.builderFor(schema).identity("part").build(), 2, format);
    Random random = new Random(1);
    for (int commit = 0; commit < 4; commit++) {
      List<Record> rows = new ArrayList<>();
      for (int i = 0; i < 40; i++) {
        rows.add(table.row(random.nextInt(8), i % 5 == 0 ? null : "n" + random.nextInt(3), i % 2));
      }
      DataFile any = table.append(rows).get(commit % 2);
      Schema both = schema.select("id", "name");
      table.deleteEqual(
          both,
          any.partition(),
          rows.stream().limit(12).map(row -> record(both.asStruct(), row.get(0), row.get(1))));
    }
    int left = table.assertReadAlike();
    assertThat(left).isBetween(40, 140);

    table.table().updateSpec().removeField("part").commit();
    table.table().updateSchema().updateColumn("id", Types.LongType.get()).commit();
    Schema id = table.table().schema().select("id");
    table.deleteEqual(id, null, Stream.of(record(id.asStruct(), 3L)));
    table.append(table.row(3L, "new", 0));
    assertThat(table.assertReadAlike()).isLessThan(left);
  }

  @Test
  void aDroppedOrNestedFieldStillDeletes() throws IOException {
    Types.StructType address =
        Types.StructType.of(
            optional(4, "street", Types.StringType.get()),
            optional(5, "zip", Types.IntegerType.get()));
    Schema schema =
        new Schema(
            optional(1, "id", Types.IntegerType.get()),
            optional(2, "name", Types.StringType.get()),
            optional(3, "address", address));
    GenericTable table =
        GenericTable.create(folder, schema, PartitionSpec.unpartitioned(), 2, FileFormat.PARQUET);
    table.append(
        table.row(1, "a", record(address, "s", 10)),
        table.row(2, "b", record(address, "s", 20)),
        table.row(3, "c", record(address, "s", 30)),
        table.row(4, "d", null));
    Schema name = schema.select("name");
    table.deleteEqual(name, null, Stream.of(record(name.asStruct(), "a")));
    Schema zip = schema.select("address.zip");
    Types.StructType inner = zip.findType("address").asStructType();
    table.deleteEqual(zip, null, Stream.of(record(zip.asStruct(), record(inner, 20))));
    table.table().updateSchema().deleteColumn("name").commit();

    assertThat(Joist.run("cat", table.name(), "--select", "id").ok().lines())
        .containsExactly("id", "3", "4");
  }

  @Test
  void deletedKeysOutgrowTheHeapAndKeepTheirLatestCommit() throws IOException {
    int count = 150_000;
    DeletedKeys keys = new DeletedKeys(count);
    Map<String, Long> expected = new HashMap<>();
    Random random = new Random(2);
    for (int i = 0; i < count; i++) {
      String key = "k".repeat(i == 7 ? 5000 : 1) + random.nextInt(count);
      long sequence = random.nextInt(100);
      keys.add(Slice.of(key), sequence);
      expected.merge(key, sequence, Math::max);
    }
    IntStream.range(0, count).forEach(i -> expected.putIfAbsent("k" + i, DeletedKeys.NEVER));

    assertThat(expected.entrySet())
        .allMatch(each -> keys.latest(Slice.of(each.getKey())) == each.getValue());
  }
}
