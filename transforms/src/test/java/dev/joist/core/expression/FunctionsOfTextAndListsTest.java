package dev.joist.core.expression;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.joist.BadDataException;
import dev.joist.UsageException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.beam.sdk.util.SerializableUtils;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/** Patterns, zones, digests, URLs, JSON and lists: their edges beside DuckDB, and their errors. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class FunctionsOfTextAndListsTest {
  private static final TestTable TEXT = TestTable.of("s:string");

  private Connection duckDb;

  @BeforeAll
  void open() throws SQLException {
    duckDb = DriverManager.getConnection("jdbc:duckdb:");
    try (Statement statement = duckDb.createStatement()) {
      statement.execute("set threads = 1; set autoinstall_known_extensions = false");
    }
  }

  @AfterAll
  void close() throws SQLException {
    duckDb.close();
  }

  private static String value(TestTable table, String sql, String... texts) {
    Formula formula = SerializableUtils.clone(Expression.parse(sql).bind(table));
    return TestTable.text(formula.type(), formula.evaluator().evaluate(table.row(texts)));
  }

  /** Also for a missing value, and for an empty string, which the lone underscore becomes. */
  private void agree(List<String> expressions, String... texts) throws SQLException {
    for (String expression : expressions) {
      String sql = expression.replace("@", "(case when s = '_' then '' else s end)");
      try (PreparedStatement query =
          duckDb.prepareStatement(
              "select coalesce((" + sql + ")::varchar, 'NULL') from (select ?::varchar s)")) {
        for (String text : Stream.concat(Stream.of(texts), Stream.of("")).toList()) {
          query.setString(1, text.isEmpty() ? null : text);
          try (ResultSet result = query.executeQuery()) {
            result.next();
            assertThat(value(TEXT, sql, text))
                .as("%s of %s", expression, text)
                .isEqualTo(result.getString(1));
          }
        }
      }
    }
  }

  @Test
  void patternsAgree() throws SQLException {
    List<String> all = new ArrayList<>();
    for (String pattern :
        List.of(
            "b",
            "b*",
            "^a",
            "c$",
            "(x)?(b+)",
            "é.",
            "(?i)É",
            "\\b",
            "",
            ".",
            "[^a]",
            "\\pL+",
            "a|",
            "😀|(ab)+?")) {
      Stream.of(
              "regexp_matches(@, '#')",
              "regexp_extract(@, '#')",
              "regexp_extract(@, '#', 1)",
              "regexp_extract(@, '#', 2)",
              "regexp_replace(@, '#', '<\\0\\\\$1>')",
              "regexp_replace(@, '#', '<\\0>', 'g')")
          .forEach(call -> all.add(call.replace("#", pattern)));
    }
    all.add("regexp_replace(@, '(a)(x)?', '\\2\\1\\1', 'g')");
    all.add("regexp_matches('abc', @)");
    agree(all, "_", "abc", "aabbc ab", "abéc😀é", "a\nc\n");
  }

  @Test
  void digestsUrlsAndSplitsAgree() throws SQLException {
    agree(
        List.of(
            "md5(@)",
            "sha256(@)",
            "url_decode(@)",
            "len(@)",
            "len(string_split(@, ','))",
            "len(string_split(@, ''))",
            "string_split(@, ',')[1]",
            "string_split(@, ',,')[2]",
            "string_split(@, '')[-1]",
            "string_split(@, ',')[0]",
            "string_split(@, ',')[-3]",
            "string_split('a,b', @)[1]",
            "list_contains(string_split(@, ','), '')",
            "list_contains(string_split('a,é', ','), @)"),
        "_",
        ",",
        "é",
        ",a,,,b,",
        "a+b%20c%zz%4",
        "%C3%a9%",
        "%41");
  }

  @Test
  void jsonPathsAgree() throws SQLException {
    agree(
        Stream.of("$", "$.a", "$.a.b", "$.a[0]", "$.a.b[1]", "$.a[2].c", "$.\"x.y\"", "$[1]", "$.0")
            .map(path -> "json_extract_string(@, '" + path + "')")
            .toList(),
        "null",
        "\"x\"",
        "[1, 2.50]",
        "{\"a\": null, \"x.y\": true, \"0\": -0,}",
        "{\"a\": 1, \"a\": 2}",
        "{\"z\": {\"a\": 5}, \"a\": [\"😀\\n\", [], {\"c\": {}}]}",
        "{\"a\": {\"b\": [1.50, 1e2, \"\\u00e9😀\\/\\u001f\", -0.0, 1e21, 1.5e-7, 0.000001, 1e20, 123456789012345678901234567890, NaN, 1e999]}}");
  }

  @Test
  void zonesAgreeInTheHoursInWhichClocksChange() throws SQLException {
    List<String> all = new ArrayList<>();
    for (String zone :
        List.of("Europe/Oslo", "america/new_york", "Australia/Lord_Howe", "Pacific/Apia", "UTC")) {
      all.add("epoch_ms(@::timestamp at time zone '" + zone + "')");
      all.add("epoch_ms(@::timestamp at time zone 'UTC' at time zone '" + zone + "')");
      all.add("epoch_ms(@::timestamp::date at time zone '" + zone + "')");
    }
    agree(
        all,
        Stream.of(
                "2024-03-31T00:00",
                "2024-10-27T00:00",
                "2024-03-10T01:00",
                "2024-11-03T00:30",
                "2024-04-07T00:30",
                "2024-10-06T01:00",
                "2011-12-29T23:00",
                "1969-12-31T23:00")
            .map(LocalDateTime::parse)
            .flatMap(
                start ->
                    IntStream.range(0, 8).mapToObj(i -> start.plusMinutes(30L * i) + ":00.250"))
            .toArray(String[]::new));
  }

  @Test
  void textKeepsItsFormAndEachRowMayHaveItsZone() {
    TestTable table = TestTable.of("t:untyped,z:untyped");

    assertThat(value(table, "t at time zone z", "2024-03-31T01:00:00Z", "Europe/Oslo"))
        .isEqualTo("2024-03-31T03:00:00");
    assertThat(value(table, "t at time zone z", "2024-03-31 03:00", "Europe/Oslo"))
        .isEqualTo("2024-03-31T01:00:00Z");
    assertThatThrownBy(() -> value(table, "t at time zone z", "2024-03-31", "UTC+2"))
        .isInstanceOf(BadDataException.class)
        .hasMessageContaining("'UTC+2' is not the name of a time zone");
  }

  @Test
  void anInstantIsNotComparedWithALocalTimestamp() {
    String instant = "2024-01-01T00:00:00Z";
    String local = "2024-01-01T00:30:00";
    for (String types :
        List.of(
            "a:instant,b:timestamp",
            "a:untyped,b:timestamp",
            "a:instant,b:string",
            "a:untyped,b:untyped")) {
      TestTable table = TestTable.of(types);
      for (String sql : List.of("a < b", "b = a", "a between b and b")) {
        assertThatThrownBy(() -> value(table, sql, instant, local))
            .as("%s of %s", sql, types)
            .hasMessageContaining("AT TIME ZONE");
      }
      assertThat(value(table, "a < b at time zone 'UTC'", instant, local)).isEqualTo("true");
      assertThat(value(table, "a < b at time zone 'Europe/Oslo'", instant, local))
          .isEqualTo("false");
      assertThat(value(table, "a < '2024-01-01 00:30'", instant, local)).isEqualTo("true");
    }
  }

  @Test
  void subscriptsReachIntoListsMapsStructsAndJson() {
    TestTable table =
        TestTable.of("l:list<struct<n:int>>,m:map<int,list<double>>,j:json,u:untyped");
    String[] row = {
      "[{\"n\":4},null]", "{\"1\":null,\"2\":[\"NaN\",-0.0]}", "{\"a\":[\"x\",7]}", "[\"p\",null]"
    };
    Map.of(
            "l[1].n + l[1]['n']", "8",
            "l[2].n", "NULL",
            "len(m[2])", "2",
            "m[1]", "NULL",
            "list_contains(m[2], 0) and list_contains(m[2], 'NaN'::double)", "true",
            "j['a'][2] * 2", "14",
            "upper(u[1]) || len(u::json)", "P2",
            "list_contains(u, 'q')", "false",
            "json_extract_string(l, '$[0].n')", "4")
        .forEach((sql, expected) -> assertThat(value(table, sql, row)).as(sql).isEqualTo(expected));
    assertThatThrownBy(() -> value(table, "len(u)", row)).hasMessageContaining("len(x::json)");
  }

  @Test
  void mistakesAreRefusedBeforeAnyRow() {
    Map.of(
            "regexp_matches(s, '(?=a)')", "RE2's syntax",
            "regexp_matches(s, '((a{1000}){1000}){1000}')", "5000 characters",
            "regexp_matches(s, '(a{1000})(?i){1000}')", "5000 characters",
            "regexp_matches(s, '(?i)[\\x{80}-\\x{ffff}]')", "U+1C80",
            "regexp_matches(s, '(?i:\u1c81)')", "U+1C80",
            "regexp_replace(s, 'a', '\\x')", "backslash",
            "json_extract_string(s, '$.a[*]')", "is not a path",
            "s at time zone 'Oslo'", "time zone",
            "s[1]", "string_split",
            "1 + unnest(s)", "all of a computed column")
        .forEach(
            (sql, problem) ->
                assertThatThrownBy(() -> Expression.parse(sql).bind(TEXT))
                    .as(sql)
                    .isInstanceOf(UsageException.class)
                    .hasMessageContaining(problem));
  }

  @Test
  void badValuesMakeBadRows() {
    assertThatThrownBy(() -> value(TEXT, "url_decode(s)", "%ff")).hasMessageContaining("not UTF-8");
    for (String text : List.of("{\"a\":1} x", "{\"a\":1,\"b\":[", " ", "{\"a\":\"\\ud800\"}")) {
      assertThatThrownBy(() -> value(TEXT, "json_extract_string(s, '$.a')", text))
          .isInstanceOf(BadDataException.class)
          .hasMessageContaining("is not JSON");
    }
    assertThatThrownBy(() -> value(TEXT, "len(string_split(rpad(s, 45000000, s), ''))", "x"))
        .hasMessageContaining("the list would be larger than a record may be");
  }

  @Test
  void aPatternThatMakesOtherEnginesBacktrackEnds() {
    assertThat(value(TEXT, "regexp_matches(s, '^(a+)+$')", "a".repeat(10_000) + "b"))
        .isEqualTo("false");
  }
}
