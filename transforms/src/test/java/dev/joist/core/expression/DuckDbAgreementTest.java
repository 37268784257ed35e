package dev.joist.core.expression;

import static org.assertj.core.api.Assertions.assertThat;

import dev.joist.BadDataException;
import dev.joist.core.bytes.Slice;
import dev.joist.core.key.NumberSyntax;
import dev.joist.core.row.Row;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.beam.sdk.util.SerializableUtils;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The same SQL, on the same rows, in DuckDB and here. Untyped columns must act as typed ones. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class DuckDbAgreementTest {
  private static final int EXPRESSIONS = 400;
  private static final TestTable TYPED = TestTable.of(RandomExpressions.COLUMNS);

  private final List<String[]> rows =
      Stream.generate(new RandomExpressions(1)::row).limit(60).toList();
  private final Map<TestTable, List<Row>> tables =
      Stream.of(TYPED, TYPED.untyped())
          .collect(
              Collectors.toMap(table -> table, table -> rows.stream().map(table::row).toList()));
  private Connection duckDb;

  @BeforeAll
  void load() throws SQLException {
    duckDb = DriverManager.getConnection("jdbc:duckdb:");
    try (Statement statement = duckDb.createStatement()) {
      // The optimizer folds some comparisons with date_trunc to false, even for a null.
      statement.execute(
          "pragma disable_optimizer; set threads = 1; set autoinstall_known_extensions = false");
      statement.execute("create table data(" + RandomExpressions.COLUMNS.replace(':', ' ') + ")");
    }
    try (PreparedStatement insert =
        duckDb.prepareStatement(
            "insert into data values (?" + ", ?".repeat(TYPED.names().size() - 1) + ")")) {
      for (String[] row : rows) {
        for (int i = 0; i < row.length; i++) {
          insert.setString(i + 1, row[i].isEmpty() ? null : row[i]);
        }
        insert.execute();
      }
    }
  }

  @AfterAll
  void close() throws SQLException {
    duckDb.close();
  }

  private List<String> expected(String sql) throws SQLException {
    try (Statement statement = duckDb.createStatement();
        ResultSet result =
            statement.executeQuery(
                "select coalesce((" + sql + ")::varchar, 'NULL') from data order by rowid")) {
      List<String> values = new ArrayList<>();
      while (result.next()) {
        values.add(result.getString(1));
      }
      return values;
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"int", "exact", "real", "text", "date", "time", "truth"})
  void randomExpressionsGiveDuckDbsValues(String sort) throws SQLException {
    RandomExpressions random = new RandomExpressions(sort.hashCode());
    List<String> differences = new ArrayList<>();
    int refused = 0;
    for (int i = 0; i < EXPRESSIONS; i++) {
      String sql = random.of(sort, 1 + i % 3);
      try {
        List<String> expected = expected(sql);
        tables
            .keySet()
            .forEach(table -> difference(sql, table, sort, expected).ifPresent(differences::add));
      } catch (SQLException e) {
        // DuckDB computes in narrower types, and so overflows sooner.
        assertThat(e.getMessage())
            .as(sql)
            .containsAnyOf("Overflow", "Conversion Error", "Out of Range");
        refused++;
      }
    }
    assertThat(differences).isEmpty();
    assertThat(refused).isLessThan(EXPRESSIONS / 10);
  }

  private Optional<String> difference(
      String sql, TestTable table, String sort, List<String> expected) {
    Formula formula =
        sort.equals("truth")
            ? Expression.parse(sql).bindCondition(table)
            : Expression.parse(sql).bind(table);
    Formula.Evaluator evaluator = SerializableUtils.clone(formula).evaluator();
    for (int i = 0; i < rows.size(); i++) {
      String got;
      try {
        got =
            TestTable.text(
                formula.type(),
                evaluator.evaluate(Objects.requireNonNull(tables.get(table)).get(i)));
      } catch (BadDataException e) {
        got = String.valueOf(e.getMessage());
        if (formula.canFail()
            && table != TYPED
            && got.contains("equal as numbers but not as text")) {
          continue;
        }
      }
      if (!same(sort, got, expected.get(i))) {
        return Optional.of(
            "%n%s as %s of %s is '%s', not '%s'"
                .formatted(
                    sql, formula.type(), Arrays.toString(rows.get(i)), got, expected.get(i)));
      }
    }
    return Optional.empty();
  }

  private static boolean same(String sort, String got, String expected) {
    if (got.equals(expected)) {
      return true;
    }
    if (sort.equals("time") && !got.equals("NULL") && !expected.equals("NULL")) {
      return LocalDateTime.parse(got).equals(LocalDateTime.parse(expected.replace(' ', 'T')));
    }
    if (sort.equals("text")
        || !NumberSyntax.isNumber(Slice.of(got))
        || !NumberSyntax.isNumber(Slice.of(expected))) {
      return false;
    }
    double error = new BigDecimal(got).subtract(new BigDecimal(expected)).abs().doubleValue();
    return error <= (sort.equals("real") ? 1e-12 * Math.abs(Double.parseDouble(expected)) : 0);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "p * (1 - p) * (1 + q)",
        "p + q - 1",
        "round(q, 2)",
        "q % p",
        "d <= date '1998-12-01' - interval '90' day",
        "epoch_ms(date_trunc('millisecond', ts))"
      })
  void typedAndUntypedColumnsGiveDuckDbsDigits(String sql) throws SQLException {
    String guarded = "case when p != 0 then " + sql + " end";
    List<String> expected = expected(guarded);
    tables.forEach(
        (table, all) -> {
          Formula formula = Expression.parse(guarded).bind(table);
          Formula.Evaluator evaluator = formula.evaluator();
          assertThat(
                  all.stream().map(row -> TestTable.text(formula.type(), evaluator.evaluate(row))))
              .isEqualTo(expected);
        });
  }
}
