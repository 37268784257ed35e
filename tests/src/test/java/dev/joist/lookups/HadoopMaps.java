package dev.joist.lookups;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.MapFile;
import org.apache.hadoop.io.SequenceFile;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.WritableComparable;
import org.apache.hadoop.io.WritableComparator;

/** MapFiles as Hadoop's own writer makes them, with {@code .crc} files. */
final class HadoopMaps {
  private HadoopMaps() {}

  /** Each value is the name of the MapFile and the record's number. */
  static Path write(
      Path folder,
      List<? extends WritableComparable<?>> keys,
      WritableComparator order,
      SequenceFile.CompressionType compression)
      throws IOException {
    Configuration conf = new Configuration();
    conf.setInt("io.seqfile.compress.blocksize", 500);
    MapFile.Writer.setIndexInterval(conf, 8);
    try (MapFile.Writer writer =
        new MapFile.Writer(
            conf,
            new org.apache.hadoop.fs.Path(folder.toUri()),
            MapFile.Writer.comparator(order),
            MapFile.Writer.valueClass(Text.class),
            MapFile.Writer.compression(compression))) {
      for (int i = 0; i < keys.size(); i++) {
        writer.append(keys.get(i), new Text(folder.getFileName() + "/" + i));
      }
    }
    return folder;
  }

  static Path ofInts(Path folder, IntStream keys, SequenceFile.CompressionType compression)
      throws IOException {
    return write(
        folder,
        keys.mapToObj(IntWritable::new).toList(),
        WritableComparator.get(IntWritable.class),
        compression);
  }
}
