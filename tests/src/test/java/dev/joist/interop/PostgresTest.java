package dev.joist.interop;

import static org.assertj.core.api.Assertions.assertThat;

import dev.joist.testing.Joist;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Awkward values go out of a real PostgreSQL's {@code COPY}, through a job, and back in. */
class PostgresTest {
  private static final String VALUES =
      """
      CREATE TABLE one AS SELECT * FROM (VALUES
        (NULL), (''), (' '), ('"'), ('""'), ('"Blue" Moon'), (' "a, b"'), ('a,b'), (E'a\\tb'), (E'a\\nb'), (E'a\\r\\nb\\r'),
        ('\\'), ('\\N'), ('\\.'), (E'\\n\\\\.\\n'), ('a\\tb'), ('NULL'), (E'\\b\\f\\013\\001'), (U&'\\00e9')) AS t(a);
      CREATE TABLE two AS SELECT x.a, y.a AS b FROM one x, one y
      """;

  /** PostgreSQL's CSV is Spark's with doubled quotes: a bare empty field is null. */
  private static final Map<String, List<String>> READING =
      Map.of(
          "text",
          List.of("--dialect", "postgres"),
          "csv",
          List.of("--dialect", "spark", "--escape", "none"));

  private static final Map<String, List<String>> WRITING =
      Map.of("text", List.of("--output-dialect", "postgres"), "csv", List.of("--format", "csv"));

  @Test
  void tablesComeBackEqualInTextAndCsv() throws IOException {
    try (Postgres server = Postgres.start()) {
      server.sql(VALUES);
      for (String table : List.of("one", "two")) {
        for (String from : READING.keySet()) {
          for (String to : WRITING.keySet()) {
            roundTrip(
                server,
                table,
                from,
                to,
                List.of(READING.get(from), WRITING.get(to), "--split-bytes", 1000));
          }
        }
      }
      // Plain CSV knows no empty string, but its fields keep their bytes.
      roundTrip(
          server,
          "two",
          "csv",
          "csv",
          List.of("--input-format", "csv", "--delimiter", ",", "--no-header", "--keep-empty"));
    }
  }

  @Test
  void typedValuesComeBackEqualThroughParquet() throws IOException {
    try (Postgres server = Postgres.start()) {
      server.sql(
          """
          CREATE TABLE typed AS SELECT * FROM (VALUES
            ('\\x00ff5c'::bytea, true, '0044-03-15 12:00:00.5+02 BC'::timestamptz, '12345-01-01'::date,
             ARRAY['', 'NULL', NULL, 'a "b", {c}\\'], ARRAY[[1, 2], [3, NULL]], ARRAY['\\x01'::bytea]),
            ('', false, '2024-05-01 20:00:00+05:30', '0001-01-01 BC', '{}', NULL, '{}')) AS t(a, b, c, d, e, f, g);
          CREATE TABLE back (LIKE typed);
          COPY typed TO '%s'
          """
              .formatted(server.file("dump")));
      Path parquet = server.file("typed.parquet");
      Joist.run(
              "convert",
              server.file("dump"),
              "--dialect",
              "postgres",
              "--columns",
              "a,b,c,d,e,f,g",
              "--types",
              "a:bytes,b:boolean,c:instant,d:date,e:list<string>,f:list<list<int>>,g:list<bytes>",
              "-o",
              parquet)
          .ok();
      assertThat(Joist.run("cat", parquet, "--select", "a,c").ok().lines())
          .contains("00ff5c,-0043-03-15T10:00:00.5Z");
      Path text =
          Files.write(
              server.file("text"),
              Joist.run("convert", parquet, "--output-dialect", "postgres").ok().bytes());
      server.sql("COPY back FROM '%s'".formatted(text));
      String rows = "SELECT row_to_json(t)::text FROM %s t ORDER BY 1";
      assertThat(server.sql(rows.formatted("back")))
          .hasLineCount(2)
          .isEqualTo(server.sql(rows.formatted("typed")));
    }
  }

  private void roundTrip(
      Postgres server, String table, String from, String to, List<Object> options)
      throws IOException {
    Path dump = server.file("dump");
    server.sql("COPY %s TO '%s' (FORMAT %s)".formatted(table, dump, from));
    Path sorted =
        Files.write(
            server.file("sorted"),
            Joist.run("sort", dump, "--key", "1:text", options).ok().bytes());
    server.sql("DROP TABLE IF EXISTS back; CREATE TABLE back (LIKE %s)".formatted(table));
    server.sql("COPY back FROM '%s' (FORMAT %s)".formatted(sorted, to));
    String rows = "SELECT row_to_json(t)::text FROM %s t ORDER BY 1";
    assertThat(server.sql(rows.formatted("back")))
        .as("%s from %s to %s", table, from, to)
        .hasLineCount(table.equals("one") ? 19 : 19 * 19)
        .isEqualTo(server.sql(rows.formatted(table)));
  }
}
