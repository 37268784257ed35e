package dev.joist.relational;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.MapFile;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.SequenceFile;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.io.WritableComparable;
import org.apache.hadoop.io.WritableComparator;
import org.apache.hadoop.mapreduce.Partitioner;
import org.apache.hadoop.mapreduce.lib.partition.HashPartitioner;
import org.apache.hadoop.mapreduce.lib.partition.TotalOrderPartitioner;

/**
 * Folders as reducers leave them, made by Hadoop's own classes. A key's value is "v" and the key.
 */
final class ReducerOutput {
  private static final Configuration CONFIGURATION = new Configuration();

  private ReducerOutput() {}

  static <K extends WritableComparable<?>> List<List<K>> hashed(List<K> keys, int parts) {
    return shuffle(keys, new HashPartitioner<>(), parts);
  }

  static <K extends WritableComparable<?>> List<List<K>> ranged(
      List<K> keys, List<K> points, Path scratch) throws IOException {
    Configuration job = new Configuration(CONFIGURATION);
    job.setClass("mapreduce.map.output.key.class", keys.get(0).getClass(), Object.class);
    job.setInt("mapreduce.job.reduces", points.size() + 1);
    org.apache.hadoop.fs.Path file =
        hadoop(Files.createTempDirectory(scratch, "job").resolve("points"));
    try (SequenceFile.Writer writer = writer(file, keys.get(0).getClass(), NullWritable.class)) {
      for (K point : points) {
        writer.append(point, NullWritable.get());
      }
    }
    TotalOrderPartitioner.setPartitionFile(job, file);
    TotalOrderPartitioner<K, Text> partitioner = new TotalOrderPartitioner<>();
    partitioner.setConf(job);
    return shuffle(keys, partitioner, points.size() + 1);
  }

  private static <K extends WritableComparable<?>> List<List<K>> shuffle(
      List<K> keys, Partitioner<K, Text> partitioner, int count) {
    List<List<K>> parts = Stream.<List<K>>generate(ArrayList::new).limit(count).toList();
    keys.forEach(key -> parts.get(partitioner.getPartition(key, new Text(), count)).add(key));
    WritableComparator order = WritableComparator.get(keys.get(0).getClass());
    parts.forEach(part -> part.sort((one, other) -> order.compare(one, other)));
    return parts;
  }

  static Path sequenceFiles(Path folder, List<? extends List<? extends Writable>> parts)
      throws IOException {
    for (int part = 0; part < parts.size(); part++) {
      try (SequenceFile.Writer writer =
          writer(hadoop(part(folder, part)), keyClass(parts), Text.class)) {
        for (Writable key : parts.get(part)) {
          writer.append(key, new Text("v" + key));
        }
      }
    }
    return folder;
  }

  static Path mapFiles(Path folder, List<? extends List<? extends WritableComparable<?>>> parts)
      throws IOException {
    for (int part = 0; part < parts.size(); part++) {
      try (MapFile.Writer writer =
          new MapFile.Writer(
              CONFIGURATION,
              hadoop(part(folder, part)),
              MapFile.Writer.keyClass(keyClass(parts).asSubclass(WritableComparable.class)),
              MapFile.Writer.valueClass(Text.class))) {
        for (WritableComparable<?> key : parts.get(part)) {
          writer.append(key, new Text("v" + key));
        }
      }
    }
    return folder;
  }

  static Path textFiles(Path folder, List<? extends List<?>> parts) throws IOException {
    Files.createDirectories(folder);
    for (int part = 0; part < parts.size(); part++) {
      Files.write(
          part(folder, part), parts.get(part).stream().map(key -> key + "\tv" + key).toList());
    }
    return folder;
  }

  /** The same records as a table, with this name for their values. */
  static Rows rows(List<?> keys, String value) {
    return Rows.generate(
        List.of("key", value),
        keys.size(),
        row -> List.of(keys.get(row).toString(), "v" + keys.get(row)));
  }

  private static Class<?> keyClass(List<? extends List<?>> parts) {
    return parts.stream().flatMap(List::stream).findFirst().orElseThrow().getClass();
  }

  private static SequenceFile.Writer writer(
      org.apache.hadoop.fs.Path file, Class<?> key, Class<?> value) throws IOException {
    return SequenceFile.createWriter(
        CONFIGURATION,
        SequenceFile.Writer.file(file),
        SequenceFile.Writer.keyClass(key),
        SequenceFile.Writer.valueClass(value),
        SequenceFile.Writer.compression(SequenceFile.CompressionType.NONE));
  }

  private static Path part(Path folder, int number) {
    return folder.resolve("part-r-%05d".formatted(number));
  }

  private static org.apache.hadoop.fs.Path hadoop(Path path) {
    return new org.apache.hadoop.fs.Path(path.toUri());
  }
}
