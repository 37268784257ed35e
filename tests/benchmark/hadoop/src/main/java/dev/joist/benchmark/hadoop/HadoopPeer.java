package dev.joist.benchmark.hadoop;

import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.examples.terasort.TeraSort;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.SequenceFile.CompressionType;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.compress.SnappyCodec;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.input.SequenceFileInputFormat;
import org.apache.hadoop.mapreduce.lib.join.CompositeInputFormat;
import org.apache.hadoop.mapreduce.lib.join.TupleWritable;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.mapreduce.lib.output.SequenceFileOutputFormat;
import org.apache.hadoop.mapreduce.lib.partition.InputSampler;
import org.apache.hadoop.mapreduce.lib.partition.TotalOrderPartitioner;
import org.apache.hadoop.util.ToolRunner;

/** Runs {@code WORK INPUT… OUTPUT}. */
public final class HadoopPeer {
  private static final int CORES = Runtime.getRuntime().availableProcessors();

  private HadoopPeer() {}

  public static void main(String[] args) throws Exception {
    if (args[0].equals("terasort")) {
      System.exit(ToolRunner.run(tuned(), new TeraSort(), new String[] {args[1], args[2]}));
    }
    Job job = Job.getInstance(tuned());
    job.setOutputKeyClass(Text.class);
    job.setOutputValueClass(Text.class);
    FileInputFormat.addInputPath(job, new Path(args[1]));
    FileOutputFormat.setOutputPath(job, new Path(args[args.length - 1]));
    switch (args[0]) {
      case "small-sort" -> {
        job.setMapperClass(ByFirstColumn.class);
        job.setNumReduceTasks(1);
        job.getConfiguration().setInt("mapreduce.task.io.sort.mb", 1);
      }
      case "bucket" -> {
        job.setMapperClass(ByFirstColumn.class);
        job.setOutputFormatClass(SequenceFileOutputFormat.class);
      }
      case "sequence-sort" -> sortSequenceFiles(job);
      case "bucket-join" -> joinBuckets(job, new Path(args[1]), new Path(args[2]));
      default -> throw new IllegalArgumentException("No such work: " + args[0]);
    }
    System.exit(job.waitForCompletion(false) ? 0 : 1);
  }

  private static Configuration tuned() {
    Configuration conf = new Configuration();
    conf.set("hadoop.tmp.dir", System.getProperty("java.io.tmpdir"));
    conf.set("mapreduce.jobtracker.staging.root.dir", "${hadoop.tmp.dir}/staging");
    conf.setInt("mapreduce.local.map.tasks.maximum", CORES);
    conf.setInt("mapreduce.local.reduce.tasks.maximum", CORES);
    conf.setInt("mapreduce.job.reduces", 2 * CORES);
    // A split fits the sort buffer, so that a map task spills once and merges nothing.
    conf.setLong("fs.local.block.size", 128 << 20);
    conf.setInt("mapreduce.task.io.sort.mb", 256);
    conf.setFloat("mapreduce.map.sort.spill.percent", 0.99f);
    // The reducers share one heap, and merge in it without going back to disk.
    conf.setLong(
        "mapreduce.reduce.memory.totalbytes", Runtime.getRuntime().maxMemory() / (CORES + 1));
    conf.setFloat("mapreduce.reduce.shuffle.merge.percent", 0.95f);
    conf.setFloat("mapreduce.reduce.input.buffer.percent", 0.9f);
    conf.setInt("io.file.buffer.size", 128 << 10);
    conf.setInt("file.bytes-per-checksum", 16 << 10);
    conf.setBoolean("mapreduce.terasort.final.sync", false);
    // By default the client notices the job's end up to five seconds late.
    conf.setInt("mapreduce.client.completion.pollinterval", 20);
    conf.setInt("mapreduce.client.progressmonitor.pollinterval", 20);
    return conf;
  }

  private static void sortSequenceFiles(Job job)
      throws IOException, ClassNotFoundException, InterruptedException {
    job.setInputFormatClass(SequenceFileInputFormat.class);
    job.setOutputFormatClass(SequenceFileOutputFormat.class);
    FileOutputFormat.setOutputCompressorClass(job, SnappyCodec.class);
    SequenceFileOutputFormat.setOutputCompressionType(job, CompressionType.BLOCK);
    job.setPartitionerClass(TotalOrderPartitioner.class);
    TotalOrderPartitioner.setPartitionFile(
        job.getConfiguration(), new Path(System.getProperty("java.io.tmpdir"), "partitions"));
    // The keys are in random order, so the head of each split is a fair sample, and the cheapest.
    InputSampler.writePartitionFile(job, new InputSampler.SplitSampler<Text, Text>(10_000));
  }

  private static void joinBuckets(Job job, Path lineitem, Path orders) {
    job.setInputFormatClass(CompositeInputFormat.class);
    job.getConfiguration()
        .set(
            CompositeInputFormat.JOIN_EXPR,
            CompositeInputFormat.compose("inner", SequenceFileInputFormat.class, lineitem, orders));
    // Splits are paired by number, so a bucket must stay whole.
    FileInputFormat.setMinInputSplitSize(job, Long.MAX_VALUE);
    job.setMapperClass(SideBySide.class);
    job.setNumReduceTasks(0);
  }

  /** Drops the header, and keys each row by its first column. */
  static final class ByFirstColumn extends Mapper<LongWritable, Text, Text, Text> {
    private final Text key = new Text();
    private final Text rest = new Text();

    @Override
    protected void map(LongWritable offset, Text line, Context context)
        throws IOException, InterruptedException {
      if (offset.get() == 0) {
        return;
      }
      byte[] bytes = line.getBytes();
      int tab = 0;
      while (bytes[tab] != '\t') {
        tab++;
      }
      key.set(bytes, 0, tab);
      rest.set(bytes, tab + 1, line.getLength() - tab - 1);
      context.write(key, rest);
    }
  }

  /** Writes the two sides of a match as one row. */
  static final class SideBySide extends Mapper<Text, TupleWritable, Text, Text> {
    private static final byte[] TAB = {'\t'};
    private final Text row = new Text();

    @Override
    protected void map(Text key, TupleWritable match, Context context)
        throws IOException, InterruptedException {
      Text right = (Text) match.get(1);
      row.set((Text) match.get(0));
      row.append(TAB, 0, 1);
      row.append(right.getBytes(), 0, right.getLength());
      context.write(key, row);
    }
  }
}
