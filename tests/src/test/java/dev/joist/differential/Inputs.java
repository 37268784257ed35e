package dev.joist.differential;

import static java.util.stream.Collectors.joining;

import dev.joist.differential.Field.Kind;
import dev.joist.options.ReadOptions;
import dev.joist.table.Table;
import dev.joist.testing.Duck;
import dev.joist.testing.Joist;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A few small tables with missing values, in DuckDB and in files. All plans share them, and each
 * layout of a table is written when it is first read.
 */
final class Inputs {
  static final List<String> WORDS =
      List.of("ant", "Ant", "bee", "cat", "a,b", "x\"y", "élan", "two words", "zebra");

  /** A table, whose name starts those of its columns, with its own types for numbers. */
  private record Source(String name, int rows, String integer, int scale) {}

  private static final List<Source> SOURCES =
      List.of(
          new Source("a", 40, "int", 2),
          new Source("b", 25, "bigint", 1),
          new Source("c", 12, "smallint", 3),
          new Source("d", 3, "bigint", 2));

  /**
   * A way to store a table.
   *
   * @param from the layout that Joist makes it of; null where DuckDB writes it
   * @param how Joist's command, with {@code @} for the table's name; or DuckDB's options
   * @param key the column that it is sorted or bucketed by
   */
  private record Layout(
      String file, boolean typed, @Nullable Layout from, String how, @Nullable String key) {
    boolean keepsOrder() {
      return file.contains(".");
    }
  }

  private static final Layout CSV = new Layout("rows.csv", false, null, "header", null);
  private static final Layout PARQUET =
      new Layout("rows.parquet", true, null, "format parquet", null);
  private static final Layout JSON = new Layout("rows.jsonl", false, null, "format json", null);
  private static final List<Layout> LAYOUTS =
      List.of(
          CSV,
          PARQUET,
          JSON,
          new Layout("rows.avro", true, PARQUET, "convert", null),
          new Layout("rows.orc", true, PARQUET, "convert", null),
          new Layout("text-buckets", false, CSV, "bucket --key @k --buckets 2", "k"),
          new Layout("word-buckets", true, PARQUET, "bucket --key @k --buckets 4", "k"),
          new Layout("int-buckets", true, PARQUET, "bucket --key @n --buckets 3", "n"),
          new Layout("text-sorted", false, CSV, "sort --key @k --partitions 2", "k"),
          new Layout("int-sorted", true, PARQUET, "sort --key @n --partitions 3", "n"),
          new Layout("text-folders", false, CSV, "convert --partition-by @m", null),
          new Layout("typed-folders", false, PARQUET, "convert --partition-by @k", null));

  private final Path folder;
  private final Duck duck;

  Inputs(Path folder, Duck duck) throws SQLException {
    this.folder = folder;
    this.duck = duck;
    Random random = new Random(1);
    for (Source source : SOURCES) {
      duck.run(
          "create table %1$s (%1$sid bigint, %1$sk varchar, %1$sn %2$s, %1$sm %2$s,"
              + " %1$sx decimal(9,%3$d), %1$sw double, %1$sd date, %1$sts timestamp); insert into %1$s values %4$s",
          source.name(),
          source.integer(),
          source.scale(),
          IntStream.range(0, source.rows()).mapToObj(id -> row(id, random)).collect(joining(",")));
    }
  }

  private static String row(int id, Random random) {
    return Stream.of(
            WORDS.get(random.nextInt(WORDS.size())),
            random.nextInt(-4, 14),
            random.nextInt(4),
            BigDecimal.valueOf(random.nextInt(-6, 24) * 5L, 1),
            random.nextInt(-8, 24) / 4.0,
            day(random),
            time(random) + ":00")
        .map(value -> random.nextInt(8) == 0 ? "null" : "'" + value + "'")
        .collect(joining(",", "(" + id + ",", ")"));
  }

  static LocalDate day(Random random) {
    return LocalDate.of(1969, 12, 20).plusDays(random.nextInt(24));
  }

  static LocalDateTime time(Random random) {
    return (random.nextBoolean() ? LocalDate.of(2024, 3, 31) : LocalDate.of(2024, 10, 27))
        .atStartOfDay()
        .plusMinutes(30L * random.nextInt(8));
  }

  /** One of the tables, in one of the layouts. */
  Query any(Draft draft) {
    Source source = draft.pick(SOURCES);
    Layout layout = draft.pick(LAYOUTS);
    String name = source.name();
    List<Field> fields =
        List.of(
            new Field(name + "id", Kind.INTEGER, layout.typed()),
            new Field(name + "k", Kind.WORD, layout.typed()),
            new Field(name + "n", Kind.INTEGER, layout.typed()),
            new Field(name + "m", Kind.INTEGER, layout.typed()),
            new Field(name + "x", Kind.DECIMAL, layout.typed()),
            new Field(name + "w", Kind.DOUBLE, layout.typed()),
            new Field(name + "d", Kind.DAY, layout.typed()),
            new Field(name + "ts", Kind.TIME, layout.typed()));
    // JSON cannot say that a string is a date, or which numbers are exact.
    List<String> types =
        layout.equals(JSON)
            ? List.of(
                name + "d:date", name + "ts:timestamp", name + "x:decimal(9,3)", name + "w:double")
            : List.of();
    Path path = stored(source, layout);
    return draft.step(
        Table.read(ReadOptions.DEFAULT.withTypes(types), path.toString()),
        "read(%s) %s".formatted(path.getFileName(), types.isEmpty() ? layout.how() : types),
        "select *, %1$sid pos from %1$s".formatted(name),
        fields,
        layout.keepsOrder(),
        fields.stream()
            .filter(field -> field.name().equals(name + layout.key()))
            .findFirst()
            .orElse(null));
  }

  private Path stored(Source source, Layout layout) {
    Path path = folder.resolve(source.name() + "-" + layout.file());
    if (Files.exists(path)) {
      return path;
    }
    Layout from = layout.from();
    if (from == null) {
      try {
        duck.run("copy %s to '%s' (%s)", source.name(), path, layout.how());
      } catch (SQLException e) {
        throw new IllegalStateException(e);
      }
    } else {
      List<String> call = List.of(layout.how().replace("@", source.name()).split(" "));
      Joist.run(call, stored(source, from), "-o", path).ok();
    }
    return path;
  }

  /** The number that a query gives. */
  long count(String sql) {
    try {
      return Long.parseLong(duck.query("%s", sql).get(0).get(0));
    } catch (SQLException e) {
      throw new IllegalStateException(sql, e);
    }
  }
}
