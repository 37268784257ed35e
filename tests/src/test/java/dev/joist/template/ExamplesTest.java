package dev.joist.template;

import static org.assertj.core.api.Assertions.assertThat;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import dev.joist.testing.Joist;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.SequenceFile;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.compress.GzipCodec;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExamplesTest {
  private static final Path EXAMPLES = Joist.root().resolve("examples");

  @TempDir Path folder;

  @Test
  void weatherRecordsBecomeSortedBlockGzipSequenceFiles() throws IOException {
    Path output = folder.resolve("weather");
    Joist.run("template", "run", EXAMPLES.resolve("weather.yaml"), "--set", "output=" + output)
        .ok();

    List<String> read = new ArrayList<>();
    for (String part : List.of("part-r-00000", "part-r-00001")) {
      var file =
          SequenceFile.Reader.file(new org.apache.hadoop.fs.Path(output.resolve(part).toUri()));
      try (var reader = new SequenceFile.Reader(new Configuration(), file)) {
        assertThat(reader.isBlockCompressed()).isTrue();
        assertThat(reader.getCompressionCodec()).isInstanceOf(GzipCodec.class);
        IntWritable key = new IntWritable();
        Text value = new Text();
        while (reader.next(key, value)) {
          assertThat(key.get()).isEqualTo(temperature(value.toString()));
          read.add(value.toString());
        }
      }
    }
    assertThat(read)
        .hasSize(33)
        .isEqualTo(
            Files.readAllLines(EXAMPLES.resolve("weather.txt")).stream()
                .filter(line -> temperature(line) != 9999)
                .sorted(Comparator.comparingInt(ExamplesTest::temperature))
                .toList());
  }

  private static int temperature(String line) {
    return Integer.parseInt(line.substring(18, 23));
  }

  @Test
  void bucketedTablesAreJoined() throws IOException {
    Path out = folder.resolve("shop");
    Joist.run("template", "run", EXAMPLES.resolve("bucket-join.yaml"), "--set", "out=" + out).ok();

    // The headers match too, on the word store_id.
    List<List<String>> expected = new ArrayList<>();
    for (List<String> sale : rows(Files.readString(EXAMPLES.resolve("sales.csv")))) {
      for (List<String> store : rows(Files.readString(EXAMPLES.resolve("stores.csv")))) {
        if (sale.get(2).equals(store.get(0))) {
          expected.add(Stream.concat(sale.stream(), store.stream().skip(1)).toList());
        }
      }
    }
    assertThat(rows(Joist.run("cat", out.resolve("joined")).ok().out()))
        .hasSize(41)
        .containsExactlyInAnyOrderElementsOf(expected);
  }

  private static List<List<String>> rows(String csv) {
    return CsvReader.builder().ofCsvRecord(csv).stream().map(CsvRecord::getFields).toList();
  }
}
