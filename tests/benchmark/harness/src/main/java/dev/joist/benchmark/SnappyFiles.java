package dev.joist.benchmark;

import java.io.IOException;
import java.nio.file.Path;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.SequenceFile;
import org.apache.hadoop.io.SequenceFile.CompressionType;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.compress.SnappyCodec;

/** SequenceFiles of Text and Text in snappy blocks, through Hadoop's own reader and writer. */
final class SnappyFiles {
  private static final int PARTS = 8;

  private SnappyFiles() {}

  /** Cuts TeraSort's lines into key and value, and deals them out to a folder of parts. */
  static void write(Path tera, Path folder) throws IOException {
    SequenceFile.Writer[] parts = new SequenceFile.Writer[PARTS];
    Configuration conf = new Configuration();
    SnappyCodec codec = new SnappyCodec();
    codec.setConf(conf);
    for (int i = 0; i < PARTS; i++) {
      parts[i] =
          SequenceFile.createWriter(
              conf,
              SequenceFile.Writer.file(hadoopPath(folder.resolve("part-r-%05d".formatted(i)))),
              SequenceFile.Writer.keyClass(Text.class),
              SequenceFile.Writer.valueClass(Text.class),
              SequenceFile.Writer.compression(CompressionType.BLOCK, codec));
    }
    Text key = new Text();
    Text value = new Text();
    long[] rows = {0};
    Layout.TEXT.read(
        tera,
        (bytes, from, to) -> {
          key.set(bytes, from, Order.TERA_KEY_BYTES);
          value.set(bytes, from + key.getLength(), to - from - key.getLength());
          parts[(int) (rows[0]++ % PARTS)].append(key, value);
        });
    for (SequenceFile.Writer part : parts) {
      part.close();
    }
  }

  static void read(Path part, Layout.RowConsumer rows) throws IOException {
    try (SequenceFile.Reader reader =
        new SequenceFile.Reader(new Configuration(), SequenceFile.Reader.file(hadoopPath(part)))) {
      if (!reader.isBlockCompressed() || !(reader.getCompressionCodec() instanceof SnappyCodec)) {
        throw new BenchmarkException(part + " is not in snappy blocks");
      }
      Text row = new Text();
      Text value = new Text();
      while (reader.next(row, value)) {
        row.append(value.getBytes(), 0, value.getLength());
        rows.accept(row.getBytes(), 0, row.getLength());
      }
    }
  }

  private static org.apache.hadoop.fs.Path hadoopPath(Path path) {
    return new org.apache.hadoop.fs.Path(path.toUri());
  }
}
