package dev.joist.inputs;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.joist.testing.Joist;
import dev.joist.testing.Joist.Result;
import java.io.IOException;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * However a table is stored, a command gives the rows that docs/keys.md calls for, or else the same
 * error. The expected rows are worked out here, with the JDK's parsers.
 */
class StoragePropertyTest extends InFolder {
  /** More than a sample takes from the head of a compressed file. */
  private static final int USUAL_ROWS = 450;

  private static final String HEADER = "id,k,v";

  /** A column of usual values with a few odd ones, and a bound to compare it with. */
  record Mix(String name, Function<Random, String> usual, List<String> odd, String bound) {
    List<Row> rows() {
      Random random = new Random(name.hashCode());
      return IntStream.range(0, USUAL_ROWS + odd.size())
          .mapToObj(
              id ->
                  new Row(
                      id,
                      random.nextInt(3),
                      id < USUAL_ROWS ? usual.apply(random) : odd.get(id - USUAL_ROWS)))
          .toList();
    }

    List<String> filter() {
      return List.of("convert", "--where", "v >= " + bound);
    }

    @Override
    public String toString() {
      return name;
    }
  }

  record Row(int id, int k, String v) {
    /** Without quotes, like the lines that it is compared with. */
    String line() {
      return id + "," + k + "," + v;
    }
  }

  private static final List<String> SORT = List.of("sort", "--key", "v:desc,id");
  private static final List<String> GROUP = List.of("group", "--by", "k", "--agg", "min(v),max(v)");

  private static String whole(Random random) {
    return Integer.toString(random.nextInt(2000));
  }

  private static String eitherWay(Random random) {
    return "%02d/%02d/2021".formatted(1 + random.nextInt(12), 1 + random.nextInt(12));
  }

  /** Columns with one meaning, and for each the number by which a value or the bound is ordered. */
  static List<Arguments> clear() {
    return List.of(
        meaning(
            new Mix("infinities", StoragePropertyTest::whole, List.of("-Infinity", "inf"), "500"),
            value -> Double.parseDouble(value.replace("inf", "Infinity"))),
        meaning(
            new Mix(
                "a decimal comma",
                random -> "1.%03d".formatted(random.nextInt(1000)),
                List.of("987", "1.234,5"),
                "1.500"),
            value -> Double.parseDouble(value.replace(".", "").replace(',', '.'))),
        meaning(
            new Mix(
                "a day that settles it",
                StoragePropertyTest::eitherWay,
                List.of("12/25/2021"),
                "2021-06-01"),
            days("[MM/dd/uuuu][uuuu-MM-dd]")),
        meaning(
            new Mix(
                "dates below empty values",
                random -> "",
                List.of("25/12/2021", "30/06/2020"),
                "01/01/2021"),
            days("dd/MM/uuuu")),
        meaning(
            new Mix(
                "a second offset",
                random -> "2021-10-31T02:%02d+02".formatted(random.nextInt(60)),
                List.of("2021-10-31T02:10+01"),
                "2021-10-31T02:30+02"),
            value -> (double) OffsetDateTime.parse(value).toEpochSecond()),
        meaning(
            new Mix(
                "a mixture",
                StoragePropertyTest::whole,
                List.of("1,5", "apple", "25/12/2021"),
                "500"),
            // What the commonest spelling does not read comes last, in the order of its text.
            value ->
                value.matches("[0-9,]+")
                    ? Double.parseDouble(value.replace(',', '.'))
                    : 1e9 + value.charAt(0)));
  }

  private static Arguments meaning(Mix mix, ToDoubleFunction<String> meaning) {
    return Arguments.of(mix, meaning);
  }

  private static ToDoubleFunction<String> days(String pattern) {
    return value ->
        (double)
            LocalDate.parse(value, DateTimeFormatter.ofPattern(pattern, Locale.ROOT)).toEpochDay();
  }

  /** Columns that leave a doubt, and for each the remedy that its error must name. */
  static List<Arguments> doubtful() {
    return List.of(
        Arguments.of(
            new Mix("words for null", StoragePropertyTest::whole, List.of("NA", "NULL"), "500"),
            "--null"),
        Arguments.of(
            new Mix(
                "two currencies", random -> "$" + random.nextInt(99), List.of("\u20ac500"), "50"),
            ":text"),
        Arguments.of(
            new Mix(
                "two orders of day and month",
                StoragePropertyTest::eitherWay,
                List.of("12/25/2021", "25/12/2021"),
                "2021-06-01"),
            ":text"),
        Arguments.of(
            new Mix("a unit", StoragePropertyTest::whole, List.of("9 kg"), "500"), ":text"));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("clear")
  void valuesAreOrderedByWhatTheyMean(Mix mix, ToDoubleFunction<String> meaning)
      throws IOException {
    List<Row> rows = mix.rows();
    List<Row> present = rows.stream().filter(row -> !row.v().isEmpty()).toList();
    Comparator<Row> byValue = Comparator.comparingDouble(row -> meaning.applyAsDouble(row.v()));
    List<Row> sorted =
        Stream.concat(
                present.stream().sorted(byValue.reversed().thenComparing(Row::id)),
                rows.stream().filter(row -> row.v().isEmpty()))
            .toList();
    List<String> extremes = new ArrayList<>();
    for (int k : rows.stream().mapToInt(Row::k).distinct().sorted().toArray()) {
      List<String> values =
          present.stream().filter(row -> row.k() == k).sorted(byValue).map(Row::v).toList();
      extremes.add(
          values.isEmpty()
              ? k + ",,"
              : k + "," + values.get(0) + "," + values.get(values.size() - 1));
    }
    double bound = meaning.applyAsDouble(mix.bound());

    for (Stored input : store(rows)) {
      assertThat(rowsOf(SORT, input)).as("sort %s", input).isEqualTo(lines(sorted.stream()));
      assertThat(rowsOf(GROUP, input)).as("group %s", input).isEqualTo(extremes);
      assertThat(rowsOf(mix.filter(), input))
          .as("filter %s", input)
          .isEqualTo(
              lines(
                  input.rows().stream()
                      .filter(
                          row -> !row.v().isEmpty() && meaning.applyAsDouble(row.v()) >= bound)));
    }
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("doubtful")
  void aDoubtIsRefusedInTheSameWords(Mix mix, String remedy) throws IOException {
    List<Stored> inputs = store(mix.rows());
    for (List<String> call : List.of(SORT, GROUP, mix.filter())) {
      Map<List<Row>, String> errors = new HashMap<>();
      for (Stored input : inputs) {
        Result result = Joist.run(call, input.arguments());
        assertThat(result.status()).as("%s %s", call, input).isOne();
        assertThat(result.lines()).as("%s %s", call, input).isEmpty();
        // An error starts with the name of its input.
        String error = result.err().replaceFirst(".*?: column", "column");
        assertThat(error)
            .as("%s %s", call, input)
            .contains("column 'v'", remedy)
            .isEqualTo(errors.computeIfAbsent(input.rows(), first -> error));
      }
      // With the rows in another order, it quotes other examples.
      assertThat(
              errors.values().stream().map(error -> error.replaceAll("'[^']*'", "''")).distinct())
          .as("%s", call)
          .hasSize(1);
    }
  }

  /** The lines below the header, without their quotes. */
  private static List<String> rowsOf(List<String> call, Stored input) {
    Result result = Joist.run(call, input.arguments());
    assertThat(result.status()).as("%s %s: %s", call, input, result.err()).isZero();
    return result.lines().stream().skip(1).map(line -> line.replace("\"", "")).toList();
  }

  private static List<String> lines(Stream<Row> rows) {
    return rows.map(Row::line).toList();
  }

  /** The rows in the order in which they are stored, and the arguments that read them. */
  private record Stored(List<Row> rows, List<Object> arguments) {
    @Override
    public String toString() {
      return arguments.toString();
    }
  }

  /** Each stored form, with the odd rows last and with them first. */
  private List<Stored> store(List<Row> late) throws IOException {
    List<Row> early = new ArrayList<>(late);
    Collections.rotate(early, late.size() - USUAL_ROWS);
    return Stream.concat(store("early", early).stream(), store("late", late).stream()).toList();
  }

  private List<Stored> store(String name, List<Row> rows) throws IOException {
    for (int part = 0; part < 3; part++) {
      file(
          name + "-parts/" + part + ".csv.gz",
          gzip(csv(rows.subList(part * rows.size() / 3, (part + 1) * rows.size() / 3))));
    }
    Path plain = file(name + ".csv", csv(rows));
    return List.of(
        new Stored(rows, List.of(plain)),
        new Stored(rows, List.of(file(name + ".csv.gz", gzip(csv(rows))))),
        new Stored(rows, List.of(path(name + "-parts"))),
        new Stored(rows, List.of(plain, "--split-bytes", 500)));
  }

  private static String csv(List<Row> rows) {
    return rows.stream()
        .map(row -> row.id() + "," + row.k() + ",\"" + row.v() + "\"\n")
        .collect(joining("", HEADER + "\n", ""));
  }
}
