package dev.joist.lookups;

import dev.joist.lookup.Lookup;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.MapFile;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.lib.output.MapFileOutputFormat;
import org.apache.hadoop.mapreduce.lib.partition.HashPartitioner;

/**
 * The benchmark's lookups, which it runs as a source file against Joist's jars: {@code joist|hadoop
 * MAPFILES QUESTIONS ROUND}. A question is a key, a tab and the right value. It prints the seconds
 * of each round of questions, and then the process's status.
 */
public final class RandomLookups {
  private interface Reader {
    String value(String key) throws IOException;
  }

  private RandomLookups() {}

  public static void main(String[] args) throws IOException {
    Reader reader = args[0].equals("joist") ? joist(args[1]) : hadoop(args[1]);
    List<String[]> questions =
        Files.readAllLines(Path.of(args[2])).stream().map(line -> line.split("\t", 2)).toList();
    int round = Integer.parseInt(args[3]);
    for (int first = 0; first < questions.size(); first += round) {
      long start = System.nanoTime();
      for (String[] question : questions.subList(first, first + round)) {
        if (!question[1].equals(reader.value(question[0]))) {
          throw new IllegalStateException("The wrong value for " + question[0]);
        }
      }
      System.out.println((System.nanoTime() - start) / 1e9);
    }
    System.out.print(Files.readString(Path.of("/proc/self/status")));
  }

  private static Reader joist(String folder) throws IOException {
    Lookup lookup = Lookup.open(folder);
    return key -> lookup.find(key).get(0).get(1);
  }

  private static Reader hadoop(String folder) throws IOException {
    MapFile.Reader[] parts =
        MapFileOutputFormat.getReaders(new org.apache.hadoop.fs.Path(folder), new Configuration());
    HashPartitioner<Text, Text> partitioner = new HashPartitioner<>();
    Text value = new Text();
    return key ->
        String.valueOf(MapFileOutputFormat.getEntry(parts, partitioner, new Text(key), value));
  }
}
