package dev.joist.lookups;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.joist.lookup.Lookup;
import dev.joist.lookup.Matches;
import dev.joist.lookup.Position;
import dev.joist.storage.Parallel;
import dev.joist.testing.Joist;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Get and scan against a full read that is filtered and sorted by plain Java. */
class LookupPropertyTest {
  private static final Comparator<String> TEXT =
      Comparator.comparing(text -> text.getBytes(UTF_8), Arrays::compareUnsigned);
  private static final Comparator<String> NUMBER = Comparator.comparing(BigDecimal::new);
  private static final Comparator<String> BY_VALUE =
      Comparator.comparing((String text) -> !isNumber(text))
          .thenComparing((one, other) -> (isNumber(one) ? NUMBER : TEXT).compare(one, other));

  @TempDir static Path folder;
  private static Path input;

  /** A key column: its order, and the coarser one by which a bound's last value is compared. */
  record Field(int column, Comparator<String> order, Comparator<String> asBound) {
    Field(int column, Comparator<String> order) {
      this(column, order, order);
    }
  }

  @BeforeAll
  static void writeInput() throws IOException {
    input = Sample.write(folder.resolve("in.csv"), 4000, 1);
  }

  private static boolean isNumber(String text) {
    return text.matches("[-0-9.]+");
  }

  private static Comparator<String> missingLast(Comparator<String> order) {
    return Comparator.comparing(text -> text.isEmpty() ? null : text, Comparator.nullsLast(order));
  }

  static Stream<Arguments> datasets() {
    Field n = new Field(1, missingLast(NUMBER));
    Field nDown = new Field(1, missingLast(NUMBER.reversed()));
    Field s = new Field(2, missingLast(TEXT));
    Field sDown = new Field(2, missingLast(TEXT.reversed()));
    Field u = new Field(3, missingLast(BY_VALUE.thenComparing(TEXT)), missingLast(BY_VALUE));
    Field uDown =
        new Field(
            3,
            missingLast(BY_VALUE.thenComparing(TEXT).reversed()),
            missingLast(BY_VALUE.reversed()));
    Field hadoopText = new Field(2, TEXT);
    return Stream.of(
        Arguments.of("sort --key n:int --partitions 9", List.of(n)),
        Arguments.of("sort --key n:int:desc,s:text --partitions 4 --format tsv", List.of(nDown, s)),
        Arguments.of("sort --key u --partitions 2 --codec gzip", List.of(u)),
        Arguments.of(
            "sort --key s:text:desc,u:desc --partitions 2 --codec zstd", List.of(sDown, uDown)),
        Arguments.of(
            "sort --key n:int:desc --where n!= --partitions 3 --format seq --codec snappy",
            List.of(nDown)),
        Arguments.of("sort --key s --partitions 5 --format seq", List.of(hadoopText)),
        Arguments.of("bucket --key n:int --buckets 5", List.of(n)),
        Arguments.of("bucket --key s:text,u --buckets 3 --codec lz4", List.of(s, u)),
        Arguments.of("bucket --key s --buckets 32 --format mapfile", List.of(hadoopText)),
        Arguments.of(
            "bucket --key n:int --where n!= --buckets 3 --format mapfile --codec lz4 --compression record",
            List.of(n)));
  }

  @ParameterizedTest
  @MethodSource("datasets")
  void searchesAgreeWithAFullRead(String job, List<Field> key, @TempDir Path out)
      throws IOException {
    Path dataset = Sample.job(job, input, out.resolve("d"));
    Joist.run("verify", dataset).ok();
    List<List<String>> all = Sample.readAll(dataset);
    assertThat(all).hasSizeGreaterThan(3800);
    all.sort(
        key.stream()
            .map(
                field ->
                    Comparator.comparing((List<String> row) -> row.get(field.column), field.order))
            .reduce(Comparator::thenComparing)
            .orElseThrow());
    Random random = new Random(job.hashCode());
    try (Lookup lookup = Lookup.open(dataset.toString())) {
      assertThat(drain(lookup, lookup.scan(null, null))).isEqualTo(all);
      for (int trial = 0; trial < 25; trial++) {
        List<String> wanted = someKey(all, key, random);
        assertThat(lookup.find(typed(wanted, key)))
            .as("get %s", wanted)
            .isEqualTo(all.stream().filter(row -> startsWith(row, wanted, key)).toList());
      }
      for (int trial = 0; trial < 8; trial++) {
        List<String> from = someKey(all, key, random);
        List<String> to = someKey(all, key, random);
        String low = typed(from, key);
        String high = typed(to, key);
        List<List<String>> expected =
            all.stream()
                .filter(row -> low.isEmpty() || compare(row, from, key) >= 0)
                .filter(row -> high.isEmpty() || compare(row, to, key) < 0)
                .toList();
        assertThat(paged(lookup, () -> lookup.scan(low, high), 311))
            .as("scan %s to %s", from, to)
            .isEqualTo(expected);
      }
    }
  }

  /** The key of a row or the start of it, often changed into one that no row has. */
  private static List<String> someKey(List<List<String>> all, List<Field> key, Random random) {
    List<String> row = all.get(random.nextInt(all.size()));
    List<String> values = new ArrayList<>();
    for (Field field : key.subList(0, 1 + random.nextInt(key.size()))) {
      String value = row.get(field.column);
      values.add(random.nextInt(4) == 0 && !value.equals("..") ? value + "1" : value);
    }
    return values;
  }

  private static String typed(List<String> values, List<Field> key) {
    return key.size() == 1 ? values.get(0) : Sample.csv(values);
  }

  private static boolean startsWith(List<String> row, List<String> values, List<Field> key) {
    return IntStream.range(0, values.size())
        .allMatch(i -> row.get(key.get(i).column).equals(values.get(i)));
  }

  private static int compare(List<String> row, List<String> bound, List<Field> key) {
    int step = 0;
    for (int i = 0; step == 0 && i < bound.size(); i++) {
      Field field = key.get(i);
      step =
          (i == bound.size() - 1 ? field.asBound : field.order)
              .compare(row.get(field.column), bound.get(i));
    }
    return step;
  }

  private static List<List<String>> drain(Lookup lookup, Matches rows) throws IOException {
    try (rows) {
      List<List<String>> found = new ArrayList<>();
      while (rows.next()) {
        found.add(Sample.values(rows.row(), lookup.schema()));
      }
      return found;
    }
  }

  /** All rows of a search, which is started anew from a position after every so many. */
  static List<List<String>> paged(Lookup lookup, Supplier<Matches> search, int size)
      throws IOException {
    List<List<String>> found = new ArrayList<>();
    Position next = null;
    do {
      try (Matches rows = search.get()) {
        if (next != null) {
          rows.skipTo(next);
        }
        next = null;
        for (int count = 0; next == null && rows.next(); count++) {
          if (count == size) {
            next = rows.position();
          } else {
            found.add(Sample.values(rows.row(), lookup.schema()));
          }
        }
      }
    } while (next != null);
    return found;
  }

  @Test
  void aCompositeKeyInOneTextIsFoundWholeAndByItsStart(@TempDir Path out) throws IOException {
    Path dataset =
        Sample.job("bucket --key s,n:int --buckets 3 --format mapfile", input, out.resolve("d"));
    List<List<String>> all = Sample.readAll(dataset);
    try (Lookup lookup = Lookup.open(dataset.toString())) {
      for (String s : Sample.TEXTS) {
        List<List<String>> rows = all.stream().filter(row -> row.get(2).equals(s)).toList();
        assertThat(lookup.find(Sample.csv(List.of(s)))).containsExactlyInAnyOrderElementsOf(rows);
        assertThat(lookup.find(Sample.csv(List.of(s, "+042"))))
            .isNotEmpty()
            .isEqualTo(rows.stream().filter(row -> row.get(1).equals("42")).toList());
      }
    }
  }

  @Test
  void threadsShareALookupEvenIfOneIsInterrupted(@TempDir Path out) throws IOException {
    Path dataset = Sample.job("bucket --key id:int --buckets 2", input, out.resolve("d"));
    try (Lookup lookup = Lookup.open(dataset.toString())) {
      assertThat(lookup.find("5")).hasSize(1);
      Thread.currentThread().interrupt();
      try {
        assertThat(lookup.find("5")).hasSize(1);
      } finally {
        Thread.interrupted();
      }
      List<String> ids = IntStream.range(0, 4000).mapToObj(Integer::toString).toList();
      assertThat(Parallel.map(ids, id -> lookup.find(id).get(0).get(0))).isEqualTo(ids);
    }
  }
}
