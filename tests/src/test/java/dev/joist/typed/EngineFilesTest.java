package dev.joist.typed;

import static org.assertj.core.api.Assertions.assertThat;

import dev.joist.core.bytes.ByteSink;
import dev.joist.testing.Duck;
import dev.joist.testing.Joist;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.apache.avro.Schema;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.hadoop.conf.Configuration;
import org.apache.orc.OrcFile;
import org.apache.orc.TypeDescription;
import org.apache.orc.Writer;
import org.apache.orc.storage.ql.exec.vector.LongColumnVector;
import org.apache.orc.storage.ql.exec.vector.TimestampColumnVector;
import org.apache.orc.storage.ql.exec.vector.VectorizedRowBatch;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.Util;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Files that Spark, Hive and Arrow wrote read as their writers read them. */
class EngineFilesTest {
  @TempDir Path folder;

  private static Path engine(String name) {
    return Joist.data("engines/" + name);
  }

  private static List<String> rows(Object... arguments) {
    return Joist.run("cat", List.of(arguments)).ok().lines().stream().skip(1).toList();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "arrow-1955.orc|1955-07-04T01:02:03.5 1955-07-04T01:02:03 1975-07-04T01:02:03.5",
        "hive.parquet|1,2024-05-02T03:00:00Z,0001-01-01",
        "hive.orc|1,2024-05-01T20:00:00,0001-01-01",
        "spark.parquet|1,2024-05-02T03:00:00Z,2024-05-01T20:00:00",
        "spark.orc|1,2024-05-01T20:00:00,2024-05-01T20:00:00",
        "spark-legacy.avro|1,0001-01-01,1000-01-01T19:52:58Z 2,1500-03-01,2024-01-01T08:00:00Z"
      })
  void valuesSurviveEveryFormat(String name, String meant) {
    assertThat(rows(engine(name))).containsExactly(meant.split(" "));
    for (String copy : List.of("a.parquet", "a.avro", "a.orc")) {
      Joist.run("convert", engine(name), "-o", folder.resolve(copy)).ok();
      assertThat(rows(folder.resolve(copy))).as(copy).containsExactly(meant.split(" "));
    }
  }

  @Test
  void aColumnOfTheNullTypeTakesAnotherFilesType() throws IOException {
    Path strings = folder.resolve("s.parquet");
    Joist.run("convert", Files.writeString(folder.resolve("s.csv"), "id,v\n2,x\n"), "-o", strings)
        .ok();
    assertThat(rows(engine("arrow-null-type.parquet"), strings)).containsExactly("1,", "2,x");
    assertThat(rows(strings, engine("arrow-null-type.parquet"))).containsExactly("2,x", "1,");
  }

  @Test
  void arrowsSchemaIsKeptWhileItsColumnsAre() throws IOException {
    Path source = engine("arrow-duration.parquet");
    Path sorted = folder.resolve("a.parquet");
    Joist.run("sort", source, "--key", "id", "-o", sorted).ok();
    assertThat(footer(sorted).key_value_metadata).containsAll(footer(source).key_value_metadata);
    Path cast = folder.resolve("b.parquet");
    Joist.run("convert", source, "--types", "wait:string", "-o", cast).ok();
    assertThat(footer(cast).key_value_metadata)
        .doesNotContainAnyElementsOf(footer(source).key_value_metadata);
  }

  @Test
  void int96WithNoRecordedMeaningTakesThatOfTheOtherFiles() throws IOException {
    Path spark = engine("spark.parquet");
    byte[] bytes = Files.readAllBytes(spark);
    FileMetaData footer = footer(spark).setCreated_by("joist version 0.1");
    footer.unsetKey_value_metadata();
    footer.schema.get(0).setName("schema");
    ByteSink copy = new ByteSink();
    copy.write(bytes, 0, footerStart(bytes));
    Util.writeFileMetaData(footer, copy);
    copy.write(
        ByteBuffer.allocate(4)
            .order(ByteOrder.LITTLE_ENDIAN)
            .putInt(copy.size() - footerStart(bytes))
            .array());
    copy.write(bytes, 0, 4);
    Path old = Files.write(folder.resolve("old.parquet"), copy.toArray());
    assertThat(rows(old, "--select", "t")).containsExactly("2024-05-02T03:00:00");
    assertThat(rows(old, spark, old, "--select", "t"))
        .hasSize(3)
        .containsOnly("2024-05-02T03:00:00Z");
  }

  private static int footerStart(byte[] file) {
    return file.length
        - 8
        - ByteBuffer.wrap(file).order(ByteOrder.LITTLE_ENDIAN).getInt(file.length - 8);
  }

  private static FileMetaData footer(Path file) throws IOException {
    byte[] bytes = Files.readAllBytes(file);
    return Util.readFileMetaData(new ByteArrayInputStream(bytes, footerStart(bytes), bytes.length));
  }

  /** Arrow's negative nanoseconds, and Spark's local timestamp in a bigint. */
  @Test
  void orcsOtherTimestampsRead() throws IOException {
    TypeDescription schema = TypeDescription.fromString("struct<t:timestamp,n:bigint>");
    schema.findSubtype("n").setAttribute("spark.sql.catalyst.type", "timestamp_ntz");
    VectorizedRowBatch batch = schema.createRowBatch();
    batch.size = 1;
    TimestampColumnVector times = (TimestampColumnVector) batch.cols[0];
    times.time[0] = Instant.parse("1955-07-04T01:02:03.5Z").toEpochMilli();
    times.nanos[0] = -500_000_000;
    ((LongColumnVector) batch.cols[1]).vector[0] = 1_000_001;
    Path file = folder.resolve("a.orc");
    try (Writer writer =
        OrcFile.createWriter(
            new org.apache.hadoop.fs.Path(file.toUri()),
            OrcFile.writerOptions(new Configuration()).setSchema(schema).useUTCTimestamp(true))) {
      writer.addRowBatch(batch);
    }
    assertThat(rows(file)).containsExactly("1955-07-04T01:02:03.5,1970-01-01T00:00:01.000001");
  }

  @Test
  void avrosNullTypeTakesAnotherFilesType() throws IOException {
    Path nulls =
        avro("a.avro", "{'name':'id','type':'int'},{'name':'v','type':'null'}", Map.of(), 1);
    Path numbers =
        avro("b.avro", "{'name':'id','type':'int'},{'name':'v','type':'long'}", Map.of(), 2, 5L);
    assertThat(rows(nulls, numbers)).containsExactly("1,", "2,5");
  }

  private Path avro(String name, String fields, Map<String, String> metadata, Object... values)
      throws IOException {
    Schema schema =
        new Schema.Parser()
            .parse(("{'type':'record','name':'r','fields':[" + fields + "]}").replace('\'', '"'));
    GenericData.Record row = new GenericData.Record(schema);
    for (int i = 0; i < values.length; i++) {
      row.put(i, values[i]);
    }
    try (DataFileWriter<GenericData.Record> writer =
        new DataFileWriter<>(new GenericDatumWriter<>(schema))) {
      metadata.forEach(writer::setMeta);
      writer.create(schema, folder.resolve(name).toFile()).append(row);
    }
    return folder.resolve(name);
  }

  @Test
  void avrosDefaultsAndAliasesResolve() throws IOException {
    Path old =
        avro(
            "old.avro",
            "{'name':'id','type':'int'},{'name':'town','type':'string'}",
            Map.of(),
            1,
            "Ayr");
    Path added =
        avro(
            "new.avro",
            "{'name':'id','type':'long'},{'name':'city','type':'string','aliases':['town']},{'name':'tier','type':'int','default':7}",
            Map.of(),
            2L,
            "Ely",
            3);
    assertThat(Joist.run("cat", old, added).ok().lines())
        .containsExactly("id,city,tier", "1,Ayr,7", "2,Ely,3");
    assertThat(Joist.run("cat", added, old).ok().lines())
        .containsExactly("id,city,tier", "2,Ely,3", "1,Ayr,7");
    assertThat(rows(old, added, "--filter", "tier = 7")).containsExactly("1,Ayr,7");
  }

  @Test
  void aMembersDefaultIsNotTakenForNull() throws IOException {
    String list =
        "{'name':'v','type':{'type':'array','items':{'type':'record','name':'s','fields':[{'name':'a','type':'int'}%s]}}}";
    Joist.run(
            "cat",
            avro("old.avro", list.formatted(""), Map.of(), List.of()),
            avro(
                "new.avro",
                list.formatted(",{'name':'b','type':'int','default':1}"),
                Map.of(),
                List.of()))
        .fails(1, "lacks the member 'b'");
  }

  /** The Julian 0001-01-01 is 719,164 days before 1970. */
  @ParameterizedTest
  @CsvSource({
    "writer.proleptic,false,0001-01-01",
    "org.apache.spark.version,2.4.8,0001-01-01",
    "org.apache.spark.version,3.0.0,0000-12-30"
  })
  void avrosDatesAreOfTheirWritersCalendar(String key, String value, String meant)
      throws IOException {
    assertThat(
            rows(
                avro(
                    "a.avro",
                    "{'name':'d','type':{'type':'int','logicalType':'date'}}",
                    Map.of(key, value),
                    -719_164)))
        .containsExactly(meant);
  }

  /** The same values as durations in seconds, under the schema that pyarrow gives those. */
  private Path inSeconds() throws Exception {
    Path file = folder.resolve("seconds.parquet");
    String schema =
        "/////7AAAAAQAAAAAAAKAAwABgAFAAgACgAAAAABBAAMAAAACAAIAAAABAAIAAAABAAAAAIAAABIAAAABAAAAND///8AAAESEAAAABwAAAAEAAAAAAAAAAQAAAB3YWl0AAAGAAgABgAGAAAAAAAAABAAFAAIAAYABwAMAAAAEAAQAAAAAAABAhAAAAAcAAAABAAAAAAAAAACAAAAaWQAAAgADAAIAAcACAAAAAAAAAFAAAAAAAAAAA==";
    try (Duck duck = new Duck()) {
      duck.run(
          "copy (select 3::bigint id, 7::bigint wait) to '%s' (kv_metadata {'ARROW:schema': '%s'})"
              .formatted(file, schema));
    }
    return file;
  }

  private static String entry(Path file, String key) throws IOException {
    return footer(file).key_value_metadata.stream()
        .filter(pair -> pair.key.equals(key))
        .findFirst()
        .orElseThrow()
        .value;
  }

  @Test
  void aDurationKeepsItsUnitBesideOtherColumns() throws Exception {
    Path source = engine("arrow-duration.parquet");
    Path seconds = inSeconds();
    Path joined = folder.resolve("joined.parquet");
    Path ids = Files.writeString(folder.resolve("ids.csv"), "id,name\n1,a\n");
    Joist.run("join", ids, source, "--on", "id", "-o", joined).ok();

    Joist.run("cat", joined, seconds, "--union").fails(1, "a duration in ms", "a duration in s ");
    assertThat(rows(joined, seconds, "--union", "--types", "wait:int64", "--select", "wait"))
        .containsExactly("5000", "7");
  }

  private Path shapes(String name, String crs) throws Exception {
    Path file = folder.resolve(name);
    String geo =
        "{'version':'1.1.0','primary_column':'g','columns':{'g':{'encoding':'WKB','crs':%s,'bbox':[0,0,1,1],'geometry_types':['Point']}}}";
    try (Duck duck = new Duck()) {
      duck.run(
          "copy (select 1 id, 'x'::blob g) to '%s' (kv_metadata {geo: '%s'})"
              .formatted(file, geo.formatted(crs).replace('\'', '"')));
    }
    return file;
  }

  @Test
  void geometryKeepsItsSystemAndNotWhatWasSaidOfTheRows() throws Exception {
    Path web = shapes("web.parquet", "{'id':{'authority':'EPSG','code':3857}}");
    Path named = shapes("named.parquet", "{'name':'web','id':{'authority':'EPSG','code':3857}}");
    Path out = folder.resolve("out.parquet");
    Joist.run("convert", web, named, "--select", "shape=g", "-o", out).ok();

    assertThat(entry(out, "geo").replace('"', '\''))
        .contains(
            "'shape':{'encoding':'WKB','crs':{'id':{'authority':'EPSG','code':3857}},'geometry_types':[]}",
            "'primary_column':'shape'");
    Joist.run("cat", web, shapes("unknown.parquet", "null"))
        .fails(1, "EPSG:3857", "an unknown system");
  }

  @Test
  void valuesThatMeanDifferentThingsAreNotPaired() throws Exception {
    Path seconds = inSeconds();
    checkRefused(engine("arrow-duration.parquet"), seconds, "wait", "wait:int64");
    checkRefused(engine("spark.parquet"), engine("spark.orc"), "t", "t:instant");
  }

  private void checkRefused(Path base, Path other, String column, String type) {
    Path table = folder.resolve(column);
    List<Object> into = List.of("--partition-by", "id", "-o", table, "--overwrite-partitions");
    Joist.run("convert", base, into).ok();
    for (List<?> call :
        List.of(
            List.of("join", base, other, "--on", column),
            List.of("merge", base, other, "--key", "id"),
            List.of("diff", base, other, "--key", "id"),
            List.of("convert", other, into))) {
      Joist.run(call).fails(2, "--types '" + type + "'");
      Joist.run(call, "--types", type).ok();
    }
  }
}
