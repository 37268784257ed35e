package dev.joist.format.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import dev.joist.JoistException;
import dev.joist.codec.Codec;
import dev.joist.core.bytes.ByteSink;
import dev.joist.format.MisplacedSplitException;
import dev.joist.format.Range;
import dev.joist.format.RowReader;
import java.io.IOException;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SplitTest extends TextFixture {
  /** Every line of the long field looks like a row, for further than a range looks ahead. */
  private static final String DECEPTIVE = "id,v\n1,\"" + "2,y\n".repeat(40_000) + "\"\n3,z\n";

  private static void assertSameAtEveryCut(TextFile file) throws IOException {
    List<List<String>> whole = rows(file);
    assertThat(whole).isNotEmpty();
    for (long cut = 0; cut <= file.length(); cut++) {
      assertThat(rows(file, cut)).as("cut at %d", cut).isEqualTo(whole);
    }
    assertThat(rows(file, LongStream.range(1, file.length()).toArray())).isEqualTo(whole);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "id,v\n1,\"x\n2,y\"\n3,z\n",
        "\uFEFFReport\r\n\r\nid,v\r\n1,\"a\r\n\r\nb\"\r\n\r\n2,\"\"\"\r\n\"\"\"\r\n3,é",
        "id,v\r1,\"\r\"\r2,\"\"\r\"3\",\",\"\r",
        "id,v\n1,5\" nail\n2,6\" nail\n3,7\"\n4,8\"\n5,\"a\"\n6,9\" nail",
        "id\n\"a\nb\"\nc\n\"\"\n\"d\ne\nf\"\n",
        "a,b,c\n\"1\n\",\"2\n\",\"3\n\"\n4,5,6\n"
      })
  void everyCutOfANastyFileGivesEachRowOnce(String text) throws IOException {
    assertSameAtEveryCut(csv(text));
  }

  @Test
  void everyCutOfTheOtherFormatsGivesEachRowOnce() throws IOException {
    assertSameAtEveryCut(open("\uFEFF\n\"a\r\n\r\rb\n\nc", TextFormat.LINES, DEFAULT));
    assertSameAtEveryCut(open("a\tb\n\"\n\nc\t\n", TextFormat.KV, DEFAULT));
    assertSameAtEveryCut(csv("1,a\n2,b\n3,c\n", NO_HEADER));
    byte[] latin = "éé,v\né,\"é\né\"\nè,à\nù,ô\n".getBytes(ISO_8859_1);
    assertSameAtEveryCut(open(latin, TextFormat.CSV, Codec.NONE, encoded("windows-1252")));
    byte[] tera = new byte[300];
    new Random(1).nextBytes(tera);
    assertSameAtEveryCut(open(tera, TextFormat.TERA, Codec.NONE, DEFAULT));
  }

  private static String table(Random random, int rows, String alphabet) throws IOException {
    StringWriter text = new StringWriter();
    LineDelimiter ending = random.nextBoolean() ? LineDelimiter.LF : LineDelimiter.CRLF;
    int columns = 1 + random.nextInt(5);
    try (CsvWriter writer = CsvWriter.builder().lineDelimiter(ending).build(text)) {
      writer.writeRecord(IntStream.range(0, columns).mapToObj(i -> "c" + i).toList());
      for (int row = 0; row < rows; row++) {
        String[] fields = new String[columns];
        Arrays.setAll(fields, i -> word(random, alphabet));
        fields[random.nextInt(columns)] += row;
        writer.writeRecord(fields);
      }
    }
    return text.toString();
  }

  private static String word(Random random, String alphabet) {
    StringBuilder word = new StringBuilder();
    random
        .ints(random.nextInt(20), 0, alphabet.length())
        .forEach(i -> word.append(alphabet.charAt(i)));
    return word.toString();
  }

  private static List<List<String>> reference(String text) {
    return CsvReader.builder().ofCsvRecord(text).stream()
        .skip(1)
        .map(CsvRecord::getFields)
        .toList();
  }

  @Test
  void generatedFilesReadAsFastCsvReadsThemAndSplitsSeldomMiss() throws IOException {
    Random random = new Random(2);
    int misplaced = 0;
    for (int round = 0; round < 300; round++) {
      String alphabet = round % 2 == 0 ? "ab,\"\n\r é" : "abcdefghijklmnopqrstuvwxyz    ,,\"\n€";
      String text = table(random, round % 50 == 0 ? 5000 : 40, alphabet);
      TextFile file = csv(text, stating(',', 0));
      List<List<String>> expected = reference(text);
      assertThat(rows(file)).isEqualTo(expected);
      try {
        assertThat(rows(file, random.longs(4, 0, file.length()).sorted().toArray()))
            .isEqualTo(expected);
      } catch (MisplacedSplitException e) {
        misplaced++;
      }
    }
    assertThat(misplaced).isLessThan(6);
  }

  @Test
  void bzip2IsReadInSplits() throws IOException {
    String text = table(new Random(3), 30_000, "abcdefgh ,\"\n");
    byte[] plain = ("\uFEFF" + text).getBytes(UTF_8);
    ByteSink stored = new ByteSink();
    for (int at = 0; at < plain.length; at += 30_000) {
      int end = Math.min(plain.length, at + 30_000);
      stored.write(compress(Codec.BZIP2, Arrays.copyOfRange(plain, at, end)));
    }
    TextFile file = open(stored.toArray(), TextFormat.CSV, Codec.BZIP2, DEFAULT);
    long length = file.length();
    assertThat(file.splittable()).isTrue();
    assertThat(rows(file, 1, length / 2, length * 3 / 4, length * 3 / 4 + 1, length - 3))
        .isEqualTo(reference(text));
    assertThat(drain(file.read(STORAGE, new Range(length * 3 / 4, length)), 1))
        .hasSizeBetween(1, 10_000);
  }

  @Test
  void aWrongGuessFailsInsteadOfInventingRows() throws IOException {
    TextFile file = csv(DECEPTIVE);
    assertThat(rows(file)).hasSize(2);
    assertThatThrownBy(() -> drain(file.read(STORAGE, new Range(0, 100)), 2))
        .isInstanceOf(MisplacedSplitException.class);
    try (RowReader misled = file.read(STORAGE, new Range(100, 200))) {
      assertThat(misled.next()).isTrue();
      assertThatThrownBy(() -> misled.fault("bad")).isInstanceOf(MisplacedSplitException.class);
    }
  }

  @Test
  void aFaultInTheMiddleHasItsTrueLine() throws IOException {
    TextFile file = csv("Report\n\nid,v\n1,\"a\nb\"\nbad\n2,c\n3,d\n4\n5,e\n");
    assertThatThrownBy(() -> drain(file.read(STORAGE, new Range(27, file.length())), 2))
        .hasMessageContaining("line 9: expected 2 fields");
  }

  @Test
  void aQuoteLeftOpenAboveIsTheFaultReported() throws IOException {
    TextFile file = csv("id,v\n1,\"a\n2,b\n3,c\n4\n");
    assertThatThrownBy(() -> drain(file.read(STORAGE, new Range(12, file.length())), 2))
        .hasMessageContainingAll("line 2", "not closed");
  }

  @Test
  void aProbeStartsAtARowAndPassesOverFaults() throws IOException {
    TextFile file = csv("id,v\n1,\"a\nb\"\n2,c\nbad\n3,d\n4,\"open\n");
    assertThat(drain(file.probe(STORAGE, 2), 1).toString()).isEqualTo("[[1], [2], [3]]");
    assertThat(drain(file.probe(STORAGE, 7), 1).toString()).isEqualTo("[[2], [3]]");
    assertThat(drain(file.probe(STORAGE, file.length()), 1)).isEmpty();
  }

  @Test
  void offsetsCountFromTheStartOfTheRange() throws IOException {
    List<Long> offsets = new ArrayList<>();
    TextFile file = csv("\uFEFFid\n111\n222\n333\n");
    for (Range range : List.of(new Range(0, 9), new Range(9, 18))) {
      try (RowReader reader = file.read(STORAGE, range)) {
        while (reader.next()) {
          offsets.add(range.start() + reader.offset());
        }
      }
    }
    assertThat(offsets).containsExactly(6L, 10L, 14L);
  }

  @Test
  @Timeout(120)
  void mutatedFilesEndInRowsOrAJoistErrorAndSplitsNeverChangeTheRows() throws IOException {
    Random random = new Random(4);
    byte[] clean =
        "\uFEFFsep=,\nTitle,\n\nid,v\r\n1,\"a\"\"\nb\"\n2,é;\n\"3\",|\t\n".getBytes(UTF_8);
    byte[] nasty = {'"', ',', '\n', '\r', ';', '\t', 0, ' ', '#', (byte) 0xFF, (byte) 0xFE};
    int read = 0;
    for (int round = 0; round < 3000; round++) {
      byte[] text = Arrays.copyOfRange(clean, random.nextInt(20), clean.length - random.nextInt(9));
      for (int i = random.nextInt(5); i > 0; i--) {
        text[random.nextInt(text.length)] = nasty[random.nextInt(nasty.length)];
      }
      TextFormat format = round % 3 > 0 ? TextFormat.CSV : TextFormat.values()[random.nextInt(6)];
      TextOptions options =
          List.of(DEFAULT, NO_HEADER, referencing("id"), encoded("cp1252"), laidOut("a:2-3"))
              .get(random.nextInt(5));
      List<List<String>> split = null;
      try {
        TextFile file = open(text, format, Codec.NONE, options);
        show(file);
        drain(file.probe(STORAGE, random.nextInt(text.length)), file.columns().size());
        split = file.splittable() ? rows(file, random.nextInt(text.length)) : rows(file);
        assertThat(rows(file)).isEqualTo(split);
        read++;
      } catch (JoistException e) {
        assertThat(split).as("read in splits, but not whole").isNull();
        assertThat(e.getMessage()).doesNotContain("\n", "\r");
      }
    }
    assertThat(read).isBetween(300, 2700);
  }
}
