package dev.joist.differential;

import static dev.joist.differential.Field.Kind.DAY;
import static dev.joist.differential.Field.Kind.DECIMAL;
import static dev.joist.differential.Field.Kind.DOUBLE;
import static dev.joist.differential.Field.Kind.INEXACT;
import static dev.joist.differential.Field.Kind.INTEGER;
import static dev.joist.differential.Field.Kind.TIME;
import static dev.joist.differential.Field.Kind.WORD;
import static dev.joist.differential.Formula.of;

import dev.joist.differential.Field.Kind;
import java.util.List;

/** Random values and conditions. None fails on any row. */
final class Expressions {
  static final List<String> COMPARISONS = List.of("=", "!=", "<", "<=", ">", ">=");

  static final List<Formula> VALUES =
      List.of(
          of(INTEGER, "%s + %s", INTEGER, INTEGER).inSql("%s::bigint + %s"),
          of(INTEGER, "%s * 3 - 1", INTEGER).inSql("%s::bigint * 3 - 1"),
          of(INTEGER, "%s %% 3", INTEGER),
          of(INTEGER, "abs(%s)", INTEGER),
          of(INTEGER, "coalesce(%s, 0)", INTEGER),
          of(INTEGER, "nullif(%s, 2)", INTEGER),
          of(INTEGER, "case when %s > 3 then 1 else 0 end", DECIMAL),
          of(INTEGER, "length(%s)", WORD),
          of(INTEGER, "day(%s)", DAY),
          of(INTEGER, "date_diff('day', %s, %s)", DAY, DAY),
          of(DECIMAL, "%s::decimal(18,3) - %s", DECIMAL, INTEGER),
          of(DECIMAL, "(%s * 2)::decimal(18,3)", DECIMAL),
          of(DOUBLE, "%s::double + %s", DOUBLE, DOUBLE),
          of(INEXACT, "%s / 7", INTEGER),
          of(WORD, "upper(%s)", WORD),
          of(WORD, "%s || '-' || %s", WORD, WORD),
          of(WORD, "coalesce(%s, 'none')", WORD),
          of(WORD, "left(%s, 1)", WORD),
          of(DAY, "%s::date + 3", DAY),
          of(DAY, "last_day(%s)", DAY),
          of(
              DOUBLE,
              "case %s when 1 then 'NaN'::double when 2 then '-0.0'::double else %s::double end",
              INTEGER,
              DOUBLE),
          of(WORD, "regexp_extract(%s, '(a|e)(.)', 2)", WORD),
          of(WORD, "regexp_replace(%s, '(a|e*)', '<\\1>', 'g')", WORD),
          of(WORD, "'x' || md5(%s)", WORD),
          of(WORD, "'x' || sha256(%s)", WORD),
          of(WORD, "url_decode(%s || '%%C3%%A9+%%2')", WORD),
          of(WORD, "string_split(%s, 'a')[%s %% 3]", WORD, INTEGER),
          of(INTEGER, "len(string_split(%s, 'e'))", WORD),
          of(
              WORD,
              "json_extract_string('{\"a\": [{\"b\": \"x\"}, null, {\"b\": [true, 1.50]}]}', '$.a[' || abs(%s)::int || '].b')",
              INTEGER),
          of(INTEGER, "('{\"ant\": 1, \"bee\": null}'::map<string,int>)[%s]", WORD)
              .inSql("(map {'ant': 1, 'bee': null})[%s]"),
          of(TIME, "%s::timestamp at time zone 'Europe/Oslo' at time zone 'UTC'", TIME),
          of(TIME, "%s::timestamp at time zone 'UTC' at time zone 'Europe/Oslo'", TIME),
          of(DAY, "(%s at time zone 'UTC' at time zone 'America/Sao_Paulo')::date", TIME));

  private static final String ARRAYS =
      "(case %s %% 4 when 0 then '[]' when 1 then '[3, null, 1]' when 2 then '[2]' when 3 then '[5, 0, 5, 8]' end)";

  /** Each has the kind of its elements. */
  static final List<Formula> LISTS =
      List.of(
          of(WORD, "string_split(%s, 'a')", WORD),
          of(WORD, "string_split(left(%s, 3), '')", WORD),
          of(INTEGER, ARRAYS + "::list<int>", INTEGER).inSql(ARRAYS + "::int[]"));

  /** Both engines write these alike. */
  private static final List<Formula> TESTS =
      List.of(
          of(INTEGER, "%s <= %s", INTEGER, INTEGER),
          of(INTEGER, "%s in (0, 1, 3, 8)", INTEGER),
          of(INTEGER, "%s between 0 and 7.5", DECIMAL),
          of(INTEGER, "coalesce(%s, 0) < 4", INTEGER),
          of(INTEGER, "%s like '%%a%%'", WORD),
          of(INTEGER, "%s is distinct from 'bee'", WORD),
          of(INTEGER, "regexp_matches(%s, '^[a-c]|n$')", WORD),
          of(INTEGER, "list_contains(string_split(%s, ''), 'a')", WORD),
          of(INTEGER, "year(%s) = 1970", DAY));

  private Expressions() {}

  /** A condition for both engines. */
  static String condition(Draft draft, List<Field> fields) {
    Field field = draft.field(fields, Kind.EXACT);
    return switch (draft.random.nextInt(10)) {
      case 0 -> "(%s or %s)".formatted(condition(draft, fields), condition(draft, fields));
      case 1 -> "(%s and %s)".formatted(condition(draft, fields), condition(draft, fields));
      case 2 -> "not (%s)".formatted(condition(draft, fields));
      case 3 -> field.name() + (draft.oneIn(3) ? " is null" : " is not null");
      case 4, 5, 6 -> Formula.any(TESTS, draft, fields).joist();
      default ->
          "%s %s %s"
              .formatted(
                  field.name(), draft.pick(COMPARISONS), literal(field, value(draft, field)));
    };
  }

  /** The text of a value that the field may well hold. */
  static String value(Draft draft, Field field) {
    return switch (field.kind()) {
      case WORD -> draft.pick(List.of("ant", "bee", "cat"));
      case DAY -> Inputs.day(draft.random).toString();
      case TIME -> Inputs.time(draft.random) + ":00";
      case INTEGER -> Integer.toString(draft.random.nextInt(6));
      default -> draft.random.nextInt(6) + ".5";
    };
  }

  static String literal(Field field, String value) {
    return switch (field.kind()) {
      case WORD -> "'" + value + "'";
      case DAY -> "date '" + value + "'";
      case TIME -> "timestamp '" + value + "'";
      default -> value;
    };
  }
}
