package dev.joist.interop;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.joist.codec.Codec;
import dev.joist.files.OutputFolder;
import dev.joist.files.SequenceFiles;
import dev.joist.files.SortedBuckets;
import dev.joist.key.KeyType;
import dev.joist.key.Keys;
import dev.joist.sink.Receipt;
import dev.joist.testing.Joist;
import dev.joist.testing.Joist.Runner;
import dev.joist.transforms.TotalSort;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.beam.runners.direct.DirectRunner;
import org.apache.beam.runners.flink.FlinkPipelineOptions;
import org.apache.beam.runners.flink.FlinkRunner;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.PipelineResult;
import org.apache.beam.sdk.options.PipelineOptionsFactory;
import org.apache.beam.sdk.testing.PAssert;
import org.apache.beam.sdk.transforms.Count;
import org.apache.beam.sdk.transforms.Filter;
import org.apache.beam.sdk.transforms.MapElements;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.POutput;
import org.apache.beam.sdk.values.TypeDescriptors;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.SequenceFile;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapreduce.lib.partition.HashPartitioner;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class FilesLibraryTest {
  private static final List<Writable> RECORDS = Hadoop.numbered(600, 200);

  @TempDir Path folder;
  private String input;
  private String out;

  @BeforeEach
  void writeInput() throws IOException {
    input = Hadoop.write(folder.resolve("in"), RECORDS.toArray(Writable[]::new)).toString();
    out = folder + "/out";
  }

  static Pipeline pipeline(Runner runner) {
    FlinkPipelineOptions options = PipelineOptionsFactory.as(FlinkPipelineOptions.class);
    options.setRunner(runner == Runner.FLINK ? FlinkRunner.class : DirectRunner.class);
    options.setFlinkMaster("[local]");
    options.setParallelism(2);
    options.setObjectReuse(true);
    return Pipeline.create(options);
  }

  private PCollection<KV<IntWritable, Text>> read(Runner runner) {
    return pipeline(runner)
        .apply(SequenceFiles.read(input, IntWritable.class, Text.class).withSplitBytes(6_000));
  }

  private static void run(POutput last) {
    assertThat(last.getPipeline().run().waitUntilFinish()).isEqualTo(PipelineResult.State.DONE);
  }

  private static <T> void assertPrints(PCollection<T> elements, List<String> expected) {
    PAssert.that(elements.apply(MapElements.into(TypeDescriptors.strings()).via(Object::toString)))
        .containsInAnyOrder(expected);
    run(elements);
  }

  @ParameterizedTest
  @EnumSource
  void whatIsReadInSplitsAndWrittenIsADatasetThatHadoopReads(Runner runner) throws IOException {
    run(
        read(runner)
            .apply(
                SequenceFiles.write(
                        OutputFolder.at(out).withCodec(Codec.GZIP), IntWritable.class, Text.class)
                    .withParts(3)));

    assertThat(Hadoop.parts(out)).hasSize(3);
    assertThat(Hadoop.readParts(out)).containsExactlyInAnyOrderElementsOf(Hadoop.sorted(RECORDS));
    Joist.run("verify", out).ok();
    assertThat(folder.toFile().list()).containsExactlyInAnyOrder("in", "out");
    assertThat(Path.of(out, "_manifest.json")).exists();
  }

  @Test
  void anEmptyCollectionIsADatasetThatReadsAsEmpty() throws IOException {
    run(
        read(Runner.DIRECT)
            .apply(Filter.by(record -> false))
            .apply(SequenceFiles.write(OutputFolder.at(out), IntWritable.class, Text.class)));

    assertThat(Hadoop.parts(out)).hasSize(1);
    assertThat(Path.of(out, "_SUCCESS")).exists();
    assertPrints(pipeline(Runner.DIRECT).apply(SequenceFiles.read(out)), List.of());
  }

  @Test
  void classesComeFromTheHeaderAndKeysCanBeGroupedBy() throws IOException {
    Path file =
        Hadoop.write(
            folder.resolve("abc"),
            new Text("a"),
            NullWritable.get(),
            new Text("b"),
            NullWritable.get(),
            new Text("a"),
            NullWritable.get());

    assertPrints(
        pipeline(Runner.DIRECT).apply(SequenceFiles.read(file.toString())).apply(Count.perKey()),
        List.of("KV{a, 2}", "KV{b, 1}"));
  }

  @Test
  void aTableReadsAsTheRecordsThatHoldIt() throws IOException {
    Joist.run(
            "sort",
            Files.writeString(folder.resolve("t.csv"), "id,v\n7,x\n"),
            "--key",
            "id:int",
            "--format",
            "mapfile",
            "-o",
            out)
        .ok();

    assertPrints(
        pipeline(Runner.DIRECT).apply(SequenceFiles.read(out, LongWritable.class, Text.class)),
        List.of("KV{7, 7,x}"));
  }

  @Test
  void mistakesFailWhenThePipelineIsBuilt() {
    assertThatThrownBy(
            () ->
                pipeline(Runner.DIRECT)
                    .apply(SequenceFiles.read(input, LongWritable.class, Text.class)))
        .hasMessageContainingAll(input, "io.IntWritable", "io.LongWritable");
    assertThatThrownBy(
            () ->
                read(Runner.DIRECT)
                    .apply(
                        SequenceFiles.write(OutputFolder.at(input), IntWritable.class, Text.class)))
        .hasMessageContaining("exists");
    assertThatThrownBy(
            () ->
                pipeline(Runner.DIRECT)
                    .apply(
                        SortedBuckets.innerJoin(
                            SortedBuckets.rows(input), SortedBuckets.rows(input))))
        .hasMessageContaining("not a bucketed");
  }

  @Test
  void aWriteWhoseInputFailsPublishesNothing() throws IOException {
    byte[] bytes = Files.readAllBytes(Path.of(input));
    Files.write(Path.of(input), Arrays.copyOf(bytes, bytes.length - 4));

    assertThatThrownBy(
            () ->
                run(
                    read(Runner.FLINK)
                        .apply(
                            SequenceFiles.write(
                                OutputFolder.at(out), IntWritable.class, Text.class))))
        .hasStackTraceContaining(input);

    assertThat(Path.of(out)).doesNotExist();
  }

  private static TotalSort<KV<IntWritable, Text>> byKey(KeyType<Integer> order) {
    return TotalSort.<KV<IntWritable, Text>, Integer>by(record -> record.getKey().get(), order)
        .withPartitions(3)
        .withWholeKeys();
  }

  @Test
  void aSinkTakesAnyOrder() throws IOException {
    run(
        read(Runner.DIRECT)
            .apply(
                byKey(Keys.int32().descending())
                    .into(
                        SequenceFiles.sink(OutputFolder.at(out), IntWritable.class, Text.class))));

    assertThat(Hadoop.readParts(out))
        .hasSize(600)
        .map(record -> -Integer.parseInt(Hadoop.key(record)))
        .isSorted();
  }

  @Test
  void aSinkWritesAnewInEachPipeline() throws IOException {
    var write =
        byKey(Keys.int32())
            .into(
                SequenceFiles.sink(
                    OutputFolder.at(out).withOverwrite(), IntWritable.class, Text.class));
    run(read(Runner.DIRECT).apply(write));
    Hadoop.write(Path.of(input), new IntWritable(1), new Text("new"));
    run(read(Runner.DIRECT).apply(write));

    assertThat(Hadoop.readParts(out)).containsExactly("1\tnew");
    assertThat(folder.toFile().list()).containsExactlyInAnyOrder("in", "out");
  }

  @Test
  void settingsReachEveryInputAndOutput() throws IOException {
    Map<String, String> mount =
        Map.of("fs.viewfs.mounttable.library.link./data", folder.toUri().toString());
    String root = "viewfs://library/data";
    run(
        pipeline(Runner.DIRECT)
            .apply(
                SequenceFiles.read(root + "/in", IntWritable.class, Text.class).withSettings(mount))
            .apply(Filter.by(record -> record.getValue().toString().equals("record 0")))
            .apply(
                SortedBuckets.write(
                    OutputFolder.at(root + "/out")
                        .withSettings(mount)
                        .withCodec(Codec.GZIP)
                        .withRecordCompression(),
                    IntWritable.class,
                    Text.class)));

    try (SequenceFile.Reader part = Hadoop.open(out + "/part-r-00000")) {
      assertThat(part.getCompressionType()).isEqualTo(SequenceFile.CompressionType.RECORD);
    }
    var side =
        SortedBuckets.records(root + "/out", IntWritable.class, Text.class).withSettings(mount);
    assertPrints(
        pipeline(Runner.DIRECT).apply(SortedBuckets.innerJoin(side, side)),
        List.of("KV{KV{%s, record 0}, KV{%<s, record 0}}".formatted(RECORDS.get(0))));
  }

  @Test
  void aMapFileSinkTakesOnlyHadoopsOrder() throws IOException {
    assertThatThrownBy(
            () ->
                run(
                    read(Runner.DIRECT)
                        .apply(
                            byKey(Keys.int32().descending())
                                .into(
                                    SequenceFiles.mapFileSink(
                                        OutputFolder.at(out), IntWritable.class, Text.class)))))
        .hasMessageContaining("must ascend");

    run(
        read(Runner.FLINK)
            .apply(
                byKey(Keys.int32())
                    .into(
                        SequenceFiles.mapFileSink(
                            OutputFolder.at(out), IntWritable.class, Text.class))));

    Joist.run("verify", out).ok();
    assertThat(Joist.run("scan", out).ok().lines())
        .map(Hadoop::key)
        .isEqualTo(Hadoop.sorted(RECORDS).stream().map(Hadoop::key).toList());
    assertThat(folder.toFile().list()).containsExactlyInAnyOrder("in", "out");
  }

  @ParameterizedTest
  @EnumSource
  void bucketsAreHadoopsAndMergeWithTheCommands(Runner runner) throws IOException {
    Writable key = RECORDS.get(0);
    String other = folder + "/other";
    Joist.run(
            "bucket",
            Hadoop.write(
                folder.resolve("few"), key, new Text("x"), new IntWritable(999), new Text("y")),
            "--buckets",
            2,
            "-o",
            other)
        .ok();
    List<String> matches =
        Hadoop.sorted(RECORDS).stream().filter(record -> record.startsWith(key + "\t")).toList();

    run(
        read(runner)
            .apply(
                SortedBuckets.write(OutputFolder.at(out), IntWritable.class, Text.class)
                    .withBuckets(4)));

    Joist.run("verify", out).ok();
    assertThat(Hadoop.read(out + "/part-r-00003"))
        .map(record -> new IntWritable(Integer.parseInt(Hadoop.key(record))))
        .isNotEmpty()
        .isSorted()
        .allMatch(found -> new HashPartitioner<>().getPartition(found, null, 4) == 3);
    assertThat(
            Joist.run("join", out, other, "--on", "key", "--type", "semi", "--strategy", "bucket")
                .ok()
                .lines())
        .containsExactlyInAnyOrderElementsOf(matches);
    assertPrints(
        pipeline(Runner.DIRECT)
            .apply(
                SortedBuckets.leftJoin(
                    SortedBuckets.records(other, IntWritable.class, Text.class),
                    SortedBuckets.records(out, IntWritable.class, Text.class))),
        Stream.concat(
                Stream.of("KV{KV{999, y}, Optional.empty}"),
                matches.stream()
                    .map(
                        match ->
                            "KV{KV{"
                                + key
                                + ", x}, Optional[KV{"
                                + match.replace("\t", ", ")
                                + "}]}"))
            .toList());
  }

  @Test
  void bucketsThatCannotBeMergedAreRefused() {
    Joist.run("bucket", input, "--buckets", 2, "-o", out).ok();
    Joist.run("bucket", input, "--buckets", 3, "-o", out + 3).ok();

    assertThatThrownBy(
            () ->
                pipeline(Runner.DIRECT)
                    .apply(
                        SortedBuckets.fullJoin(
                            SortedBuckets.rows(out), SortedBuckets.rows(out + 3))))
        .hasMessageContainingAll("2 hadoop-hash parts", "3 hadoop-hash parts");
  }

  @Test
  void aMapFileSinkRefusesAKeyThatSpansParts() throws IOException {
    var sink = SequenceFiles.mapFileSink(OutputFolder.at(out), Text.class, Text.class);
    List<KV<Text, Text>> part = List.of(KV.of(new Text("k"), new Text()));
    List<Receipt> receipts =
        List.of(sink.write(0, part.iterator()), sink.write(1, part.iterator()));

    assertThatThrownBy(() -> sink.commit(receipts)).hasMessageContainingAll("'k'", "withWholeKeys");
    assertThat(Path.of(out)).doesNotExist();
  }
}
