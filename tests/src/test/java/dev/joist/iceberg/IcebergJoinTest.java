package dev.joist.iceberg;

import static org.apache.iceberg.types.Types.NestedField.optional;
import static org.assertj.core.api.Assertions.assertThat;

import dev.joist.testing.Joist;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Joins of tables that Iceberg has bucketed, against the same joins by a shuffle. */
class IcebergJoinTest {
  @TempDir Path folder;

  private GenericTable bucketed(String name, String type, int buckets) {
    Schema schema =
        new Schema(
            optional(1, "id", Types.fromTypeName(type)),
            optional(2, name, Types.IntegerType.get()));
    return GenericTable.create(
        folder.resolve(name),
        schema,
        PartitionSpec.builderFor(schema).bucket("id", buckets).build(),
        2,
        FileFormat.PARQUET);
  }

  /** A null key, then the keys of some numbers. */
  private static void fill(GenericTable table, IntStream numbers, IntFunction<Object> key)
      throws IOException {
    List<Record> rows = new ArrayList<>(List.of(table.row(null, -1)));
    numbers.forEach(number -> rows.add(table.row(key.apply(number), Math.floorMod(number, 2))));
    table.append(rows);
  }

  private static Joist.Result join(Object left, Object right, Object... options) {
    return Joist.run(
        Stream.concat(
                Stream.of("join", left, right, "--on", "id", "--type", "full"),
                Arrays.stream(options))
            .toArray());
  }

  private static void assertJoinsAlike(Object left, Object right, String plan, Object... options) {
    Joist.Result joined = join(left, right, options).ok();
    assertThat(joined.lines())
        .containsExactlyInAnyOrderElementsOf(
            join(left, right, "--strategy", "tagged").ok().lines());
    Object[] explained = Stream.concat(Arrays.stream(options), Stream.of("--explain")).toArray();
    assertThat(join(left, right, explained).ok().out()).contains(plan);
  }

  static Stream<Arguments> keys() {
    LocalDateTime epoch = LocalDate.EPOCH.atStartOfDay();
    return Stream.of(
        key("long", i -> i * 1_000_000_007L),
        key("string", i -> "é\1" + i),
        key("binary", i -> ByteBuffer.wrap(new byte[] {0, (byte) i})),
        key("decimal(9,2)", i -> BigDecimal.valueOf(50L * i, 2)),
        key("date", LocalDate::ofEpochDay),
        key("time", i -> LocalTime.NOON.plusNanos(1000L * i)),
        key("timestamp", i -> epoch.plusNanos(1000L * i)));
  }

  private static Arguments key(String type, IntFunction<Object> key) {
    return Arguments.of(type, key);
  }

  /** Every key is checked against its bucket, so a wrong hash fails the forced strategy. */
  @ParameterizedTest
  @MethodSource("keys")
  void everyTypeIsHashedAsIcebergDoes(String type, IntFunction<Object> key) throws IOException {
    GenericTable left = bucketed("a", type, 2);
    GenericTable right = bucketed("b", type, 4);
    fill(left, IntStream.range(-20, 20), key);
    fill(right, IntStream.range(-10, 30), key);

    assertJoinsAlike(left.name(), right.name(), "nothing is shuffled", "--strategy", "bucket");
  }

  @Test
  void sortedAndUnsortedFilesOfFurtherPartitionsJoinWhereTheyLie() throws IOException {
    GenericTable left = bucketed("a", "int", 4);
    fill(left, IntStream.range(0, 60).map(i -> i * 7 % 50), i -> i);
    left.table().replaceSortOrder().asc("id").commit();
    left.table().updateSpec().addField("a").commit();
    fill(left, IntStream.range(20, 90), i -> i);
    GenericTable right = bucketed("b", "long", 4);
    right.table().replaceSortOrder().asc("id").commit();
    fill(right, IntStream.range(10, 70), i -> (long) i);
    right
        .table()
        .updateSpec()
        .removeField("id_bucket")
        .addField(Expressions.bucket("id", 8))
        .commit();
    fill(right, IntStream.range(60, 99), i -> (long) i);
    right.deletePositions(right.append(right.row(5L, 0), right.row(5L, 1)), 0);

    assertJoinsAlike(left.name(), right.name(), "nothing is shuffled");
    Path text = Files.writeString(folder.resolve("c.csv"), "id,c\n5,x\n61,y\n,z\n1000,w\n");
    assertJoinsAlike(right.name(), text, "c.csv is shuffled", "--strategy", "bucket");
  }

  @Test
  void bucketsAndDeletesTravelToWorkers() throws IOException {
    GenericTable left = bucketed("a", "int", 2);
    GenericTable right = bucketed("b", "int", 2);
    left.deletePositions(left.append(left.row(1, 1), left.row(1, 2)), 0);
    left.append(left.row(2, 3));
    right.table().updateProperties().set("format-version", "3").commit();
    right.deletePositions(right.append(right.row(1, 4), right.row(1, 5)), 1);
    Schema id = right.table().schema().select("id");
    right.deleteEqual(
        id,
        right.append(right.row(2, 6)).get(0).partition(),
        Stream.of(GenericTable.record(id.asStruct(), 2)));

    assertThat(
            Joist.Runner.FLINK
                .run("join", left.name(), right.name(), "--on", "id", "--strategy", "bucket")
                .ok()
                .lines())
        .containsExactly("id,a,b", "1,2,4");
  }

  @Test
  void aTableWithNoRowsKeepsItsColumns() throws IOException {
    GenericTable left = bucketed("a", "int", 2);
    GenericTable right = bucketed("b", "int", 2);
    left.append(left.row(1, 2));
    Path out = Files.writeString(folder.resolve("out.csv"), "old\n");

    join(left.name(), right.name(), "-o", out, "--overwrite").ok();
    assertThat(out).hasContent("id,a,b\n1,2,\n");
  }

  @Test
  void aFileThatIsNotInTheOrderThatItClaimsIsFoundOut() throws IOException {
    GenericTable left = bucketed("a", "int", 2);
    left.table().replaceSortOrder().asc("id").commit();
    fill(left, IntStream.range(0, 30).map(i -> 30 - i), i -> i);
    GenericTable right = bucketed("b", "int", 2);
    fill(right, IntStream.range(0, 30), i -> i);

    join(left.name(), right.name(), "--strategy", "bucket").fails(1, "is not sorted");
    assertJoinsAlike(left.name(), right.name(), "nothing is shuffled");
  }

  @Test
  void decimalsOfTwoScalesAreNotInTheSameBuckets() throws IOException {
    GenericTable left = bucketed("a", "decimal(9,1)", 4);
    GenericTable right = bucketed("b", "decimal(9,2)", 4);
    fill(left, IntStream.range(0, 20), i -> BigDecimal.valueOf(i, 1));
    fill(right, IntStream.range(0, 40), i -> BigDecimal.valueOf(5L * i, 2));

    assertJoinsAlike(left.name(), right.name(), " is shuffled, into", "--strategy", "bucket");
  }
}
