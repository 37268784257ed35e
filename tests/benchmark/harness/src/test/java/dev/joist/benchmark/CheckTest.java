package dev.joist.benchmark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CheckTest {
  @TempDir Path folder;

  @Test
  void acceptsTheSameRowsInSortedPartsWithOrWithoutHeaders() throws IOException {
    assertThat(digest(Order.FIRST_COLUMN_AS_TEXT, "l_orderkey x/a 1/", "", "b 2/c 3/"))
        .isEqualTo(digest(Order.ANY, "c 3/a 1/b 2/"));
  }

  @ParameterizedTest
  @CsvSource({
    "a 1/, b 2/, wrong rows",
    "a 1/, b 2/b 2/c 3/, wrong rows",
    "a 1/, b 2/c 4/, wrong rows",
    "a 2/, b 1/c 3/, wrong rows",
    "a 1/, b 2/c 3/l_orderkey x/, wrong rows",
    "a 1/, c 3/b 2/, row 3 is out of order",
    "b 2/, a 1/c 3/, row 2 is out of order",
    "a 1/, b 2/c 3, a line with no end"
  })
  void rejectsAWrongOutput(String first, String second, String complaint) throws IOException {
    Check check =
        Check.rows(Layout.TEXT, Order.FIRST_COLUMN_AS_TEXT, digest(Order.ANY, "c 3/a 1/b 2/"));
    assertThatThrownBy(() -> check.verify(parts(first, second))).hasMessageContaining(complaint);
  }

  @Test
  void shippingOrderIsByDateAndThenByNumbers() throws IOException {
    String nine = item(9, 1, "1995-01-02");
    String ten = item(10, 1, "1995-01-02");
    assertThat(digest(Order.SHIPPING, item(11, 1, "1995-01-01") + nine + ten).rows()).isEqualTo(3);
    assertThatThrownBy(() -> digest(Order.SHIPPING, ten + nine))
        .hasMessageContaining("out of order");
  }

  @Test
  void sequenceFilesHoldTheRowsOfTheLinesTheyWereMadeFrom() throws IOException {
    Path lines =
        parts(
            IntStream.range(0, 30_000)
                .mapToObj("%010dvalue/"::formatted)
                .collect(Collectors.joining()));
    SnappyFiles.write(lines, folder.resolve("seq"));
    Digest expected = Digest.of(lines, Layout.TEXT, Order.TERA_KEY);
    assertThat(expected.rows()).isEqualTo(30_000);
    assertThat(Digest.of(folder.resolve("seq"), Layout.SEQUENCE_FILE, Order.ANY))
        .isEqualTo(expected);
    assertThatThrownBy(() -> Digest.of(folder.resolve("seq"), Layout.SEQUENCE_FILE, Order.TERA_KEY))
        .hasMessageContaining("out of order");
  }

  @Test
  void theReferenceJoinAppendsEachOrderAfterItsKey() throws IOException {
    assertThat(Reference.join(parts("1 a/2 b/1 c/"), parts("1 x y/3 z/")))
        .isEqualTo(digest(Order.ANY, "1 a x y/1 c x y/"));
  }

  @Test
  void theReferenceKeepsEachPartsEarliestItem() throws IOException {
    String firsts = item(2, 7, "1995-01-01") + item(3, 8, "1996-01-01");
    assertThat(
            Reference.firstOfEachPart(
                parts(item(1, 7, "1995-01-02") + firsts + item(4, 8, "1996-01-01"))))
        .isEqualTo(digest(Order.ANY, firsts));
  }

  private static String item(int order, int part, String shipped) {
    return "%d %d 1 1 q p d t f s %s/".formatted(order, part, shipped);
  }

  private Digest digest(Order order, String... parts) throws IOException {
    return Digest.of(parts(parts), Layout.TEXT, order);
  }

  /** A space stands for a tab, and a slash for a newline. */
  private Path parts(String... parts) throws IOException {
    Path dataset = Files.createTempDirectory(folder, "dataset");
    Files.writeString(dataset.resolve("_manifest.json"), "{}");
    for (int i = 0; i < parts.length; i++) {
      Files.writeString(
          dataset.resolve("part-" + i), parts[i].replace(' ', '\t').replace('/', '\n'));
    }
    return dataset;
  }
}
