package dev.joist.interop;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.joist.testing.Joist;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.Writable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Damage fails every command that reads it, and none leaves an output. */
class DamagedInputTest {
  @TempDir Path folder;

  private Path sound() throws IOException {
    return Hadoop.write(
        folder.resolve("sound"), Hadoop.numbered(300, 100).toArray(Writable[]::new));
  }

  private void assertEveryJobFails(Path input, String... pieces) throws IOException {
    Path outputs = Files.createDirectory(folder.resolve("outputs"));
    for (List<?> call :
        List.of(
            List.of("sort"),
            List.of("convert"),
            List.of("bucket"),
            List.of("pairs"),
            List.of("group", "--by", "key"),
            List.of("join", "--on", "key", sound()))) {
      Joist.run(call, input, "-o", outputs.resolve("out")).fails(1, pieces);
    }
    Joist.run("cat", input).fails(1, pieces);
    assertThat(outputs).isEmptyDirectory();
  }

  private Path dataset(String format) throws IOException {
    Path dataset = folder.resolve("dataset");
    Joist.run("sort", sound(), "--partitions", 3, "--format", format, "-o", dataset).ok();
    return dataset;
  }

  @Test
  void aFileCutInsideItsLastRecord() throws IOException {
    byte[] bytes = Files.readAllBytes(sound());

    assertEveryJobFails(
        Files.write(folder.resolve("cut.seq"), Arrays.copyOf(bytes, bytes.length - 4)), "cut.seq");
  }

  @Test
  void partsWithDifferentClasses() throws IOException {
    Hadoop.write(folder.resolve("job/part-00000"), new IntWritable(1), new Text());
    Hadoop.write(folder.resolve("job/part-00001"), new LongWritable(1), new Text());

    assertEveryJobFails(
        folder.resolve("job"), "part-00000", "IntWritable", "part-00001", "LongWritable");
  }

  @Test
  void aMissingPart() throws IOException {
    Path dataset = dataset("seq");
    Files.delete(dataset.resolve("part-r-00002"));

    assertEveryJobFails(dataset, "part-r-00002");
  }

  @ParameterizedTest
  @CsvSource({"seq,part-r-00001", "mapfile,part-r-00001/data", "kv,part-r-00001"})
  void aPartWhoseAlteredValueIsStillWellFormed(String format, String name) throws IOException {
    Path part = dataset(format).resolve(name);
    Files.writeString(
        part, Files.readString(part, ISO_8859_1).replaceFirst("record", "rekord"), ISO_8859_1);

    assertEveryJobFails(folder.resolve("dataset"), name);
  }
}
