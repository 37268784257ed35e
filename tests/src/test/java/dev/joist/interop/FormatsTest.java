package dev.joist.interop;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.joist.testing.Joist;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.MapFile;
import org.apache.hadoop.io.SequenceFile;
import org.apache.hadoop.io.SequenceFile.CompressionType;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.io.compress.CompressionCodecFactory;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The commands, with SequenceFiles, MapFiles and compressed text as their inputs and outputs. */
class FormatsTest {
  private static final String TABLE =
      "id,name,\"a,b\"\n10,\"Ng, Jo\",\"two\nlines\"\n-3,é,\n9,\"\"\"q\"\"\",x\n";

  @TempDir Path folder;
  private Path out;

  @BeforeEach
  void name() {
    out = folder.resolve("out");
  }

  private Path text(String name, String content) throws IOException {
    return Files.writeString(folder.resolve(name), content);
  }

  @Test
  void aTableComesBackFromASequenceFileWithItsColumns() throws IOException {
    Joist.run(
            "convert",
            text("t.csv", TABLE),
            "--header",
            "--format",
            "seq",
            "--codec",
            "zstd",
            "-o",
            out)
        .ok();

    assertThat(Joist.run("cat", out).ok().out()).isEqualTo(TABLE);
    assertThat(Joist.run("sort", out, "--key", "id:desc", "--select", "id").ok().lines())
        .containsExactly("id", "10", "9", "-3");
  }

  @Test
  void aTableComesBackFromAMapFileInKeyOrder() throws IOException {
    Joist.run("convert", text("t.csv", TABLE), "--key", "id:int", "--format", "mapfile", "-o", out)
        .ok();

    assertThat(Hadoop.read(out.resolve("part-r-00000/data")))
        .containsExactly("-3\t-3,é,", "9\t9,\"\"\"q\"\"\",x", "10\t10,\"Ng, Jo\",\"two\nlines\"");
    Files.delete(out.resolve("_manifest.json"));
    assertThat(Joist.run("convert", out, "--select", "name").ok().lines())
        .containsExactly("name", "é", "\"\"\"q\"\"\"", "\"Ng, Jo\"");
  }

  @Test
  void theKeyClassAndTheValueCanBeChosen() throws IOException {
    Path file = folder.resolve("out.seq");

    Joist.run(
            "sort",
            text("t.csv", TABLE),
            "--key",
            "id",
            "--key-class",
            "IntWritable",
            "--value",
            "name",
            "-o",
            file)
        .ok();

    assertThat(Hadoop.read(file)).containsExactly("-3\té", "9\t\"q\"", "10\tNg, Jo");
    try (SequenceFile.Reader reader = Hadoop.open(file)) {
      assertThat(reader.getKeyClass()).isEqualTo(IntWritable.class);
    }
    Joist.run(
            "sort",
            text("big.csv", "id\n1\n3000000000\n"),
            "--key",
            "id",
            "--key-class",
            "IntWritable",
            "--format",
            "seq",
            "-o",
            out)
        .fails(1, "big.csv", "line 3", "3000000000", "IntWritable");
  }

  @Test
  void bytesKeepTheirLengthsAndPrintAsHexOrText() throws IOException {
    BytesWritable padded = new BytesWritable(new byte[] {'h', 'i', 3, 4, 5}, 2);
    Path file =
        Hadoop.write(
            folder.resolve("b"),
            new Text("b"),
            new BytesWritable("12345".getBytes(UTF_8)),
            new Text("a"),
            padded);

    assertThat(Joist.run("sort", file).ok().lines())
        .containsExactly("a\t68 69", "b\t31 32 33 34 35");
    assertThat(Joist.run("sort", file, "--bytes", "text").ok().lines())
        .containsExactly("a\thi", "b\t12345");
    assertThat(Joist.run("cat", file, "--bytes", "text", "--where", "value = hi").ok().lines())
        .containsExactly("a\thi");
  }

  @ParameterizedTest
  @CsvSource({"none,block", "deflate,record", "bzip2,block", "snappy,block"})
  void manyPartitionsMakeOneFileThatHadoopReads(String codec, String compression)
      throws IOException {
    List<Writable> records = Hadoop.numbered(2_000, 5);
    Path input = Hadoop.write(folder.resolve("in"), records.toArray(Writable[]::new));
    Path file = folder.resolve("out.seq");

    Joist.run(
            "sort",
            input,
            "--partitions",
            12,
            "--split-bytes",
            9_000,
            "--codec",
            codec,
            "--compression",
            compression,
            "-o",
            file)
        .ok();

    assertThat(Hadoop.read(file)).isEqualTo(Hadoop.sorted(records));
    assertThat(Joist.run("convert", file, "--split-bytes", 1_500).ok().lines())
        .isEqualTo(Hadoop.sorted(records));
  }

  @ParameterizedTest
  @ValueSource(strings = {".gz", ".bz2", ".deflate", ".snappy"})
  void textGoesInAndOutThroughHadoopsCodecs(String extension) throws IOException {
    Path input = folder.resolve("in.txt" + extension);
    Path file = folder.resolve("out.txt" + extension);
    var codec = new CompressionCodecFactory(Hadoop.CONF).getCodec(Hadoop.path(input));
    try (OutputStream stream = codec.createOutputStream(Files.newOutputStream(input))) {
      stream.write("pear\napple\nfig\n".getBytes(UTF_8));
    }

    Joist.run("sort", input, "--partitions", 3, "-o", file).ok();

    try (InputStream stream = codec.createInputStream(Files.newInputStream(file))) {
      assertThat(stream).hasContent("apple\nfig\npear\n");
    }
  }

  @ParameterizedTest
  @CsvSource({"zstd,.zst", "lz4,.lz4"})
  void textDatasetsAreNamedForTheirCodec(String codec, String extension) throws IOException {
    Joist.run("convert", text("t.csv", TABLE), "--header", "--codec", codec, "-o", out).ok();

    assertThat(Joist.run("cat", out).ok().out()).isEqualTo(TABLE);
    Path loose =
        Files.copy(
            out.resolve("part-r-00000" + extension), folder.resolve("loose.csv" + extension));
    assertThat(Joist.run("convert", loose, "--header").ok().out()).isEqualTo(TABLE);
  }

  @ParameterizedTest
  @ValueSource(strings = {"record_compressed_snappy", "block_compressed_zstd"})
  void codecsThatHadoopWantsNativeCodeForAreRead(String name) {
    assertThat(
            Joist.run(
                    "sort",
                    Joist.data("sequencefiles/colinmarc/" + name + ".sequencefile"),
                    "--key",
                    "value",
                    "--bytes",
                    "text")
                .ok()
                .lines())
        .containsExactly("Bob\tHope", "Alice\tPractice");
  }

  @Test
  void theSampleSeesTheSortKeyAndNotTheStoredOne() throws IOException {
    List<Writable> records = new ArrayList<>();
    for (int i = 0; i < 4_000; i++) {
      records.addAll(List.of(new IntWritable(i), new Text("w%04d".formatted(i * 37 % 4_000))));
    }

    Joist.run(
            "sort",
            Hadoop.write(folder.resolve("in"), records.toArray(Writable[]::new)),
            "--key",
            "value",
            "--partitions",
            4,
            "-o",
            out)
        .ok();

    assertThat(Hadoop.readParts(out))
        .hasSize(4_000)
        .map(record -> record.split("\t", -1)[1])
        .isSorted();
    for (var part : Hadoop.parts(out)) {
      assertThat(Hadoop.read(part)).hasSizeBetween(900, 1_100);
    }
  }

  @Test
  void aJobsMarkersAreNotData() throws IOException {
    Hadoop.write(
        Hadoop.CONF,
        folder.resolve("job/part-00000"),
        CompressionType.RECORD,
        List.of(new IntWritable(3), new Text("a"), new IntWritable(-5), new Text("b")));
    text("job/part-00001", "");
    text("job/_SUCCESS", "");

    assertThat(Joist.run("sort", folder.resolve("job")).ok().lines())
        .containsExactly("-5\tb", "3\ta");
  }

  @Test
  void intKeysMatchLongKeys() throws IOException {
    Path ints =
        Hadoop.write(
            folder.resolve("ints"),
            new IntWritable(7),
            new Text("a"),
            new IntWritable(8),
            new Text("b"));
    Path longs = Hadoop.write(folder.resolve("longs"), new LongWritable(7), new Text("x"));

    assertThat(
            Joist.run("join", ints, longs, "--on", "key", "--format", "csv", "--no-output-header")
                .ok()
                .lines())
        .containsExactly("7,a,x");
  }

  @Test
  void aMapFileIsSortedFirstAndItsLostIndexIsRebuilt() throws IOException {
    Path input =
        Hadoop.write(
            folder.resolve("in"),
            new Text("b"),
            new IntWritable(1),
            new Text("a"),
            new IntWritable(2),
            new Text("b"),
            new IntWritable(3));
    Joist.run("convert", input, "--format", "mapfile", "-o", out).ok();
    Path index = out.resolve("part-r-00000/index");
    byte[] lost = Files.readAllBytes(index);
    Files.delete(index);

    assertThat(Joist.run("reindex", out).ok().err()).contains("part-r-00000: indexed 3 records");

    assertThat(index).hasBinaryContent(lost);
    Joist.run("verify", out).ok();
    assertThat(Joist.run("get", out, "b").ok().lines()).containsExactly("b\t1", "b\t3");
    try (MapFile.Reader reader = new MapFile.Reader(Hadoop.path(index.getParent()), Hadoop.CONF)) {
      assertThat(reader.get(new Text("b"), new IntWritable())).isEqualTo(new IntWritable(1));
    }
  }

  @Test
  void reindexRefusesUnsortedDataAndOtherFolders() throws IOException {
    Hadoop.write(out.resolve("data"), new Text("b"), new Text(), new Text("a"), new Text());

    Joist.run("reindex", out).fails(1, "out/data", "'a' comes after 'b'");
    Joist.run("reindex", folder.resolve("gone")).fails(1, "gone", "not a MapFile");
    assertThat(out.resolve("index")).doesNotExist();
  }

  @Test
  void aRealCrawlIsSortedAndJoinedWithoutItsClasses() throws IOException {
    Path parse = Joist.data("sequencefiles/nutch/20150309101656/crawl_parse");

    Joist.run("sort", parse, "--unique", "--partitions", 3, "--format", "mapfile", "-o", out).ok();

    assertThat(Joist.run("inspect", out).ok().out()).contains("org.apache.nutch.crawl.CrawlDatum");
    assertThat(Joist.run("cat", out).ok().lines()).hasSize(1_173).map(Hadoop::key).isSorted();
    assertThat(Joist.run("join", parse, out, "--on", "key", "--type", "semi").ok().lines())
        .hasSize(2_598);
  }

  @Test
  void catPrintsLineBreaksInRecordsAsHadoopDoes(@TempDir Path own) throws Exception {
    Path table = Files.writeString(own.resolve("notes.csv"), "id,note\n1,\"two\nlines\"\n");
    Path records = own.resolve("notes.seq");
    Joist.run("convert", table, "--key", "id", "--value", "note", "-o", records).ok();

    assertThat(Joist.run("cat", records).ok().out()).isEqualTo("1\ttwo\nlines\n");
    Joist.run("sort", records).fails(1, "line break", "--format csv");
  }
}
