package dev.joist.interop;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.joist.testing.Joist;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.examples.terasort.TeraGen;
import org.apache.hadoop.examples.terasort.TeraValidate;
import org.apache.hadoop.io.IOUtils;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.MapFile;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.SequenceFile.CompressionType;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.io.WritableComparable;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.lib.input.SequenceFileInputFormat;
import org.apache.hadoop.mapreduce.lib.join.CompositeInputFormat;
import org.apache.hadoop.mapreduce.lib.output.MapFileOutputFormat;
import org.apache.hadoop.mapreduce.lib.partition.HashPartitioner;
import org.apache.hadoop.mapreduce.lib.partition.TotalOrderPartitioner;
import org.apache.hadoop.mapreduce.task.TaskAttemptContextImpl;
import org.apache.hadoop.util.ToolRunner;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** MapReduce's own classes use what Joist writes, and Joist uses theirs. */
class MapReduceTest {
  private static final List<Writable> RECORDS = Hadoop.numbered(4_000, 1_500);

  @TempDir Path folder;
  private Path input;
  private Path out;

  @BeforeEach
  void writeInput() throws IOException {
    input = folder.resolve("in.seq");
    out = folder.resolve("out");
    Hadoop.write(Hadoop.CONF, input, CompressionType.BLOCK, RECORDS);
  }

  private static void assertPartitionedAsHadoopWould(
      Path dataset, String suffix, Class<?> keyClass, Function<String, WritableComparable<?>> keys)
      throws IOException {
    var parts = Hadoop.parts(dataset);
    Job job = Job.getInstance(Hadoop.CONF);
    job.setMapOutputKeyClass(keyClass);
    job.setNumReduceTasks(parts.size());
    TotalOrderPartitioner.setPartitionFile(
        job.getConfiguration(), Hadoop.path(dataset.resolve("_partitions")));
    TotalOrderPartitioner<WritableComparable<?>, Text> partitioner = new TotalOrderPartitioner<>();
    partitioner.setConf(job.getConfiguration());
    for (int part = 0; part < parts.size(); part++) {
      int number = part;
      assertThat(Hadoop.read(parts.get(part) + suffix))
          .isNotEmpty()
          .allMatch(
              record ->
                  partitioner.getPartition(keys.apply(Hadoop.key(record)), null, parts.size())
                      == number);
    }
  }

  @ParameterizedTest
  @CsvSource({"seq,''", "mapfile,/data"})
  void totalOrderPartitionerPutsEveryKeyWhereJoistDid(String format, String suffix)
      throws IOException {
    Joist.run("sort", input, "--partitions", 7, "--format", format, "-o", out).ok();

    assertThat(Hadoop.parts(out)).hasSize(7);
    assertPartitionedAsHadoopWould(
        out, suffix, IntWritable.class, key -> new IntWritable(Integer.parseInt(key)));
  }

  @Test
  void soDoesItsTrieOfTexts() throws IOException {
    Path words =
        Files.write(
            folder.resolve("words.txt"),
            IntStream.range(0, 900)
                .mapToObj(i -> List.of("", "é", "\uFF21", "😀").get(i % 4) + i * 7 % 500)
                .toList());

    Joist.run("sort", words, "--partitions", 9, "--format", "seq", "-o", out).ok();

    assertPartitionedAsHadoopWould(out, "", Text.class, Text::new);
  }

  @Test
  void sortsAtGivenSplitPoints() throws IOException {
    Path points =
        Hadoop.write(
            folder.resolve("points"),
            new IntWritable(-700),
            NullWritable.get(),
            new IntWritable(3),
            NullWritable.get());

    Joist.run("sort", input, "--split-points", points, "-o", out).ok();

    assertThat(Hadoop.readParts(out)).isEqualTo(Hadoop.sorted(RECORDS));
    assertThat(Hadoop.read(out.resolve("_partitions"))).isEqualTo(Hadoop.read(points));
    assertPartitionedAsHadoopWould(
        out, "", IntWritable.class, key -> new IntWritable(Integer.parseInt(key)));
  }

  @Test
  void refusesSplitPointsThatRepeatOrHaveAnotherClass() throws IOException {
    Path repeated =
        Hadoop.write(
            folder.resolve("repeated"),
            new IntWritable(3),
            NullWritable.get(),
            new IntWritable(3),
            NullWritable.get());
    Path texts = Hadoop.write(folder.resolve("texts"), new Text("3"), NullWritable.get());

    Joist.run("sort", input, "--split-points", repeated, "-o", out).fails(1, "repeated", "ascend");
    Joist.run("sort", input, "--split-points", texts, "-o", out).fails(2, "texts", "io.Text");
    Joist.run("sort", input, "--split-points", folder.resolve("gone"), "-o", out).fails(1, "gone");
  }

  @Test
  void getEntryFindsTheFirstValueOfEveryKeyInBuckets() throws IOException {
    Joist.run("bucket", input, "--buckets", 5, "--format", "mapfile", "-o", out).ok();

    MapFile.Reader[] readers = MapFileOutputFormat.getReaders(Hadoop.path(out), Hadoop.CONF);
    Map<Writable, Writable> first = new HashMap<>();
    for (int i = 0; i < RECORDS.size(); i += 2) {
      first.putIfAbsent(RECORDS.get(i), RECORDS.get(i + 1));
    }
    for (var entry : first.entrySet()) {
      assertThat(
              MapFileOutputFormat.getEntry(
                  readers,
                  new HashPartitioner<IntWritable, Text>(),
                  (IntWritable) entry.getKey(),
                  new Text()))
          .isEqualTo(entry.getValue());
    }
    assertThat(readers).hasSize(5);
    IOUtils.closeStreams(readers);
  }

  @Test
  void compositeInputFormatJoinsBucketsOfTables() throws IOException, InterruptedException {
    for (int step = 2; step <= 3; step++) {
      int every = step;
      Path table =
          Files.write(
              folder.resolve(step + ".csv"),
              Stream.concat(
                      Stream.of("id,v"),
                      IntStream.range(0, 300).mapToObj(i -> (300 - i) * every + ",x" + every))
                  .toList());
      Joist.run(
              "bucket",
              table,
              "--key",
              "id",
              "--buckets",
              4,
              "--format",
              "seq",
              "--value",
              "v",
              "-o",
              folder.resolve("by" + step))
          .ok();
    }
    Job job = Job.getInstance(Hadoop.CONF);
    job.getConfiguration()
        .set(
            CompositeInputFormat.JOIN_EXPR,
            CompositeInputFormat.compose(
                "inner", SequenceFileInputFormat.class, folder + "/by2", folder + "/by3"));

    job.getConfiguration().set(MRJobConfig.TASK_ATTEMPT_ID, "attempt_0_0_m_0_0");

    List<String> joined = new ArrayList<>();
    CompositeInputFormat<Text> format = new CompositeInputFormat<>();
    var context = new TaskAttemptContextImpl(job.getConfiguration(), new TaskAttemptID());
    for (InputSplit split : format.getSplits(job)) {
      try (var reader = format.createRecordReader(split, context)) {
        reader.initialize(split, context);
        while (reader.nextKeyValue()) {
          joined.add(reader.getCurrentKey() + " " + reader.getCurrentValue());
        }
      }
    }

    assertThat(joined)
        .containsExactlyInAnyOrderElementsOf(
            IntStream.rangeClosed(1, 100).mapToObj(i -> 6 * i + " [x2,x3]").toList());
  }

  @Test
  void teraValidateAcceptsTheSortedFilesOfTeraGen() throws Exception {
    Configuration conf = new Configuration();
    conf.set("hadoop.tmp.dir", folder + "/tmp");
    conf.set("mapreduce.jobtracker.staging.root.dir", folder + "/staging");
    conf.setInt("mapreduce.client.progressmonitor.pollinterval", 20);
    conf.setInt("mapreduce.client.completion.pollinterval", 20);
    conf.setInt("mapreduce.task.io.sort.mb", 1);
    assertThat(ToolRunner.run(conf, new TeraGen(), new String[] {"20000", folder + "/gen"}))
        .isZero();

    Joist.run("sort", folder.resolve("gen"), "--input-format", "tera", "--partitions", 3, "-o", out)
        .ok();

    // It exits with 0 whatever it finds. In the unsorted rows it finds errors, and the same sum.
    List<String> before = validate(conf, "gen");
    assertThat(before).anyMatch(line -> line.startsWith("error"));
    assertThat(validate(conf, "out"))
        .singleElement()
        .matches(line -> line.startsWith("checksum\t"))
        .isIn(before);
  }

  private List<String> validate(Configuration conf, String name) throws Exception {
    Path report = folder.resolve(name + "-report");
    assertThat(
            ToolRunner.run(
                conf, new TeraValidate(), new String[] {folder + "/" + name, report.toString()}))
        .isZero();
    return Files.readAllLines(report.resolve("part-r-00000"), ISO_8859_1);
  }
}
