package dev.joist.benchmark.spark;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.data.GenericRecord;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.data.parquet.GenericParquetWriter;
import org.apache.iceberg.deletes.EqualityDeleteWriter;
import org.apache.iceberg.parquet.Parquet;
import org.apache.iceberg.spark.Spark3Util;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/**
 * Spark and Joist take turns on one Iceberg table, through a REST catalog, and read the same after
 * each. A turn starts from the table that the last one left.
 */
@EnabledIfSystemProperty(
    named = JoistProcess.CLASSPATH,
    matches = ".+",
    disabledReason = "tests/benchmark/spark/turns runs it")
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class IcebergTurnsTest {
  private static final String TABLE = "iceberg://lake/db.t";
  private static final String WARM_JOIST = "dev.joist.testing.WarmJoist";

  /** The table's rows, but for those that the view {@code given} replaces or adds. */
  private static final String MERGED =
      "select * from t anti join given using (id) union all select * from given";

  private Path folder;
  private JoistProcess catalog;
  private JoistProcess joist;
  private Map<String, String> lake;
  private SparkSession spark;
  private int files;

  @BeforeAll
  void start(@TempDir Path temporary) throws IOException {
    folder = temporary;
    catalog = new JoistProcess(folder, "dev.joist.iceberg.RestCatalogServer", folder.toString());
    joist = new JoistProcess(folder, WARM_JOIST);
    spark =
        IcebergWork.configure(SparkSession.builder())
            .master("local[1]")
            .config("spark.driver.host", "127.0.0.1")
            .config("spark.ui.enabled", false)
            .config("spark.log.level", "ERROR")
            .config("spark.sql.adaptive.enabled", false)
            .config("spark.sql.autoBroadcastJoinThreshold", -1)
            .config("spark.sql.codegen.wholeStage", false)
            .config("spark.sql.shuffle.partitions", 1)
            .config("spark.sql.session.timeZone", "UTC")
            .config("spark.sql.parquet.outputTimestampType", "TIMESTAMP_MICROS")
            .config("spark.sql.catalog.lake", IcebergWork.CATALOG)
            .config("spark.sql.catalog.lake.cache-enabled", false)
            .config("spark.sql.catalog.lake.io-impl", "org.apache.iceberg.hadoop.HadoopFileIO")
            .getOrCreate();
    lake = Map.of("type", "rest", "uri", catalog.readLine(), "token", "token-for-tests");
    lake.forEach((key, value) -> spark.conf().set("spark.sql.catalog.lake." + key, value));
    sql("create namespace lake.db", "use lake.db");
  }

  @AfterAll
  void stop() {
    joist.close();
    catalog.close();
    spark.stop();
  }

  private void sql(String... statements) {
    Stream.of(statements).forEach(spark::sql);
  }

  private static List<String> rows(Dataset<Row> rows) {
    return rows.collectAsList().stream().map(Row::json).sorted().toList();
  }

  private List<String> rows(String query) {
    return rows(spark.sql(query));
  }

  /** A query's rows, as a folder of Parquet for Joist and as the view {@code given}. */
  private String given(String query) {
    String path = folder.resolve("given-" + files++).toString();
    spark.sql(query).write().parquet(path);
    spark.read().parquet(path).createOrReplaceTempView("given");
    return path;
  }

  private void send(String... call) throws IOException {
    List<String> words = new ArrayList<>(List.of(call));
    lake.forEach((key, value) -> words.add("-Diceberg.catalog.lake.%s=%s".formatted(key, value)));
    joist.send(words);
  }

  private String joist(String... call) throws IOException {
    send(call);
    return joist.answer().ok();
  }

  /** The rows that a call of Joist's writes. */
  private Dataset<Row> result(String... call) throws IOException {
    String path = folder.resolve("result-" + files++ + ".parquet").toString();
    joist(Stream.concat(Stream.of(call), Stream.of("-o", path)).toArray(String[]::new));
    return spark.read().parquet(path);
  }

  /** Both read the same, which it returns. */
  private List<String> agreed() throws IOException {
    Dataset<Row> joists = result("convert", TABLE);
    assertThat(joists.schema().catalogString())
        .isEqualTo(spark.table("t").schema().catalogString());
    List<String> sparks = rows("table t");
    assertThat(rows(joists)).isNotEmpty().containsExactlyElementsOf(sparks);
    return sparks;
  }

  /** Joist's turn, which must leave what a query gives before it. */
  private void turn(String expected, String... call) throws IOException {
    List<String> wanted = rows(expected);
    joist(call);
    assertThat(agreed()).containsExactlyElementsOf(wanted);
  }

  private static String[] merging(String changes) {
    return new String[] {"merge", TABLE, changes, "--key", "id", "-o", TABLE, "--overwrite"};
  }

  /** Changes that update some rows and add others. */
  private String night(int number) {
    return given(
        """
        select id + copy * 1000 * %1$d id, small + %1$d small, t.* except (id, small)
          from t, range(2) copies(copy) where id %% 11 = %1$d and id < 200"""
            .formatted(number));
  }

  /** The contents and formats of the table's delete files, as in {@code 1 PUFFIN}. */
  private List<String> deleteFiles() {
    return spark
        .sql("select content, file_format from lake.db.t.delete_files")
        .collectAsList()
        .stream()
        .map(row -> row.mkString(" "))
        .toList();
  }

  private static String values(int from, int to) {
    return """
        select id, if(id %% 7 = 0, null, int(id * 31 - 900)) small, id < 50 flag,
          if(id = 60, float('NaN'), float(id / 8)) part, if(id = 0, double('-0.0'), double(id) / -3) ratio,
          cast(id * 1.25 - 40 as decimal(9,2)) price, cast((id - 99) / 7 as decimal(38,12)) wide,
          if(id %% 9 = 0, null, repeat(if(id < 90, 'é/=%%', '𝄞'), 17) || id) text, unhex(repeat('ff', 17) || hex(id * 4099)) bytes,
          date_add(date '1969-12-01', int(id)) day, timestamp_micros(id * 86400123457 - 5000000000000) moment,
          timestamp_ntz '2024-03-31 02:30:00' + make_dt_interval(0, int(id)) local,
          array(id, null, 3) list, map('k', nullif(id %% 3, 0)) pairs,
          if(id %% 5 = 0, null, named_struct('n', int(id), 'inner', array('x', string(id)))) nested
        from range(%d, %d)"""
        .formatted(from, to);
  }

  @Test
  @Order(1)
  void joistCreatesAndAppends() throws IOException {
    String first = given(values(0, 70));
    turn("table given", "sort", first, "--key", "id", "-o", TABLE);
    turn(MERGED, "convert", given(values(70, 140)), "-o", TABLE, "--append");
  }

  @Test
  @Order(2)
  void sparkFiltersAndAggregatesByJoistsBounds() {
    Dataset<Row> table = spark.table("t");
    Dataset<Row> held = spark.createDataFrame(table.collectAsList(), table.schema());
    for (String filter :
        List.of(
            "id = 139 and small = 3409 and not flag",
            "id = 0 and small is null and ratio = 0 and price = -40 and wide < -14.1 and nested is null",
            "isnan(part)",
            "part >= 17.375 and ratio < -46.3 and price = 133.75 and wide > 5.7 and nested.n = 139",
            "text = repeat('𝄞', 17) || 139 and bytes = unhex(repeat('ff', 17) || hex(139 * 4099))",
            "text like 'é/=%69'",
            "day = '1969-12-01' and moment = timestamp_micros(-5000000000000) and local = '2024-03-31 02:30:00'")) {
      assertThat(rows(table.where(filter)))
          .as(filter)
          .isNotEmpty()
          .isEqualTo(rows(held.where(filter)));
    }
    String[] extremes = {
      "count(small)", "min(small)", "max(price)", "min(wide)", "max(day)", "min(moment)"
    };
    assertThat(table.selectExpr(extremes).queryExecution().executedPlan().toString())
        .contains("LocalTableScan");
    assertThat(rows(table.selectExpr(extremes))).isEqualTo(rows(held.selectExpr(extremes)));
  }

  @Test
  @Order(3)
  void sparkDeletesByPositionAndJoistMerges() throws IOException {
    sql(
        "alter table t set tblproperties ('write.delete.mode' = 'merge-on-read', 'write.update.mode' = 'merge-on-read')",
        "delete from t where id % 10 = 1",
        "update t set text = 'changed' where id % 25 = 2");
    assertThat(deleteFiles()).contains("1 PARQUET");
    agreed();
    turn(MERGED, merging(night(1)));
  }

  @Test
  @Order(4)
  void rowsAreDeletedByEquality() throws Exception {
    Table table = Spark3Util.loadIcebergTable(spark, "lake.db.t");
    Schema key = table.schema().select("small");
    EqualityDeleteWriter<Record> writer =
        Parquet.writeDeletes(table.io().newOutputFile(folder + "/equality.parquet"))
            .forTable(table)
            .rowSchema(key)
            .createWriterFunc(GenericParquetWriter::create)
            .equalityFieldIds(key.columns().get(0).fieldId())
            .buildEqualityWriter();
    try (writer) {
      writer.write(GenericRecord.create(key));
      writer.write(GenericRecord.create(key).copy("small", 31 * 3 - 900));
    }
    List<String> left = rows("select * from t where small <> 31 * 3 - 900");
    table.newRowDelta().addDeletes(writer.toDeleteFile()).commit();
    assertThat(agreed()).isEqualTo(left);
    turn(MERGED, "convert", given(values(140, 150)), "-o", TABLE, "--append");
  }

  @Test
  @Order(5)
  void sparkChangesColumnsAndPartitions() throws IOException {
    sql(
        "alter table t create tag early",
        "alter table t rename column text to note",
        "alter table t rename column nested.n to number",
        "alter table t alter column nested.number type bigint",
        "alter table t add column nested.more string",
        "alter table t alter column small type bigint",
        "alter table t alter column part type double",
        "alter table t alter column price type decimal(20,2)",
        "alter table t drop column wide",
        "alter table t add column wide string",
        "alter table t add partition field year(moment)",
        "alter table t add partition field flag",
        "insert into t by name select id + 500 id, 'new' wide, t.* except (id, wide) from t where id % 20 = 5");
    agreed();
    assertThat(rows(result("convert", TABLE, "--snapshot", "early")))
        .isEqualTo(rows("select * from t version as of 'early'"));
    String filter = "small > 0 and moment < timestamp '1970-01-20 00:00:00' and not flag";
    assertThat(rows(result("convert", TABLE, "--filter", filter)))
        .isNotEmpty()
        .isEqualTo(rows("select * from t where " + filter));
    turn(MERGED, merging(night(2)));
  }

  @Test
  @Order(6)
  void joistCompactsAndReplacesAPartition() throws IOException {
    turn("table t", "compact", TABLE);
    assertThat(deleteFiles()).isEmpty();
    String kept = given("select * from t where flag and id % 2 = 0");
    turn(
        "select * from t where not flag or id % 2 = 0",
        "convert", kept, "-o", TABLE, "--overwrite-partitions");
  }

  @Test
  @Order(7)
  void inVersion3RowsKeepTheirLineage() throws IOException {
    sql(
        "alter table t set tblproperties ('format-version' = '3')",
        "delete from t where id % 10 = 4");
    assertThat(deleteFiles()).contains("1 PUFFIN");
    agreed();
    String ids = "select id, _row_id from t where id < 200";
    String untouched =
        "select id, _last_updated_sequence_number from t where id < 200 and id % 11 <> 3";
    List<List<String>> before = List.of(rows(ids), rows(untouched));
    turn(MERGED, merging(night(3)));
    turn("table t", "compact", TABLE, "--key", "day:desc,id");
    assertThat(List.of(rows(ids), rows(untouched))).isEqualTo(before);
    assertThat(spark.sql("select _row_id from t").collectAsList()).doesNotHaveDuplicates();
  }

  @Test
  @Order(8)
  void sparkAppendsWhileJoistCompacts() throws IOException {
    given("select id + 9000 id, t.* except (id) from t where id < 20");
    List<String> wanted = rows(MERGED);
    send("compact", TABLE, "--key", "id");
    sql("insert into t table given");
    joist.answer().ok();
    assertThat(agreed()).isEqualTo(wanted);
  }

  @Test
  @Order(9)
  void aKilledMergeIsWholeOrAbsentAndCanBeRepeated() throws IOException {
    String[] merge = merging(night(5));
    List<String> before = rows("table t");
    List<String> after = rows(MERGED);
    Path data = folder.resolve("warehouse/db/t/data");
    long entries = entries(data);
    send(merge);
    while (entries(data) == entries && !joist.hasAnswered()) {
      Thread.yield();
    }
    joist.close();
    joist = new JoistProcess(folder, WARM_JOIST);
    assertThat(rows("table t")).isIn(List.of(before, after));
    joist(merge);
    assertThat(agreed()).isEqualTo(after);
  }

  private static long entries(Path folder) throws IOException {
    try (Stream<Path> entries = Files.list(folder)) {
      return entries.count();
    }
  }

  @Test
  @Order(10)
  void sparkMaintainsWhatJoistWrote() throws IOException {
    List<String> before = rows("table t");
    sql(
        "call lake.system.rewrite_data_files(table => 'lake.db.t', where => 'flag = true', options => map('rewrite-all', 'true'))",
        "call lake.system.expire_snapshots(table => 'lake.db.t', older_than => timestamp '2200-01-01 00:00:00')");
    assertThat(agreed()).isEqualTo(before);
  }

  @Test
  @Order(11)
  void eachJoinsTheOthersBucketsWithoutAShuffle() throws IOException {
    joist(
        "convert",
        TABLE,
        "--select",
        "id,note",
        "--partition-by",
        "bucket(4,id)",
        "-o",
        "iceberg://lake/db.joists");
    sql(
        "create table sparks using iceberg partitioned by (bucket(4, id)) as select id, price from t");
    List<String> wanted = rows("select id, note, price from t");
    Dataset<Row> joined = spark.sql("select * from joists join sparks using (id)");
    assertThat(joined.queryExecution().executedPlan().toString()).doesNotContain("Exchange");
    assertThat(rows(joined)).isEqualTo(wanted);
    String join =
        "join iceberg://lake/db.joists iceberg://lake/db.sparks --on id --strategy bucket";
    assertThat(joist((join + " --explain").split(" ", -1))).contains("nothing is shuffled");
    assertThat(rows(result(join.split(" ", -1)))).isEqualTo(wanted);
  }
}
