package dev.joist.source.read;

import dev.joist.format.DataFile;
import dev.joist.format.Range;
import dev.joist.storage.Storage;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.hadoop.fs.BlockLocation;

/** The machines on which a task's bytes lie. */
public final class Hosts {
  /** As many as HDFS keeps copies by default. MapReduce limits the hosts of a split too. */
  private static final int MOST = 3;

  /** A {@link DataFile} that is in no file system, and says for itself where it is. */
  public interface Served {
    String host(Storage storage, Range range) throws IOException;
  }

  private Hosts() {}

  /** Those that hold the most, in that order. */
  static List<String> of(Storage storage, Task task) throws IOException {
    Map<String, Long> held = new TreeMap<>();
    for (Split split : task.splits()) {
      DataFile data = split.file().data();
      Range range = split.range();
      if (data.underlying() instanceof Served served) {
        held.merge(served.host(storage, range), range.length(), Long::sum);
        continue;
      }
      for (BlockLocation block :
          storage
              .fileSystem(data.path())
              .getFileBlockLocations(data.path(), range.start(), range.length())) {
        long bytes =
            Math.min(range.end(), block.getOffset() + block.getLength())
                - Math.max(range.start(), block.getOffset());
        for (String host : block.getHosts()) {
          held.merge(host, bytes, Long::sum);
        }
      }
    }
    return held.entrySet().stream()
        .sorted(Map.Entry.comparingByValue(Comparator.reverseOrder()))
        .limit(MOST)
        .map(Map.Entry::getKey)
        .toList();
  }
}
