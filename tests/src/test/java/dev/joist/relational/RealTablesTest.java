package dev.joist.relational;

import static org.assertj.core.api.Assertions.assertThat;

import dev.joist.testing.Joist;
import dev.joist.testing.Joist.Result;
import dev.joist.testing.Joist.Runner;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * Real tables against SQL, and weather records against the results that were published with them.
 */
class RealTablesTest {
  private static final String ROUTES =
      "airline,airline_id,source,source_id,target,target_id,codeshare,stops,equipment";
  private static final String AIRPORTS =
      "id,name,city,country,iata,icao,lat,lon,altitude,offset,dst,zone,type,origin";
  private static final String AIRLINES = "id,name,alias,iata,icao,callsign,country,active";
  private static final String READINGS = "usaf:5-10,wban:11-15,year:16-19,temp:88-92,quality:93-93";

  private static Rows read(String header, String name) throws IOException {
    return Rows.parse(header + "\n" + Files.readString(Joist.data(name)), ',');
  }

  @ParameterizedTest
  @EnumSource(Runner.class)
  void salariesJoinPeopleAndAllStarGames(Runner runner) throws Exception {
    Result result =
        runner.run(
            "join",
            Joist.data("baseball/Salaries.csv"),
            Joist.data("baseball/People.csv"),
            "--on",
            "playerID",
            "--type",
            "full",
            "--strategy",
            "cogroup",
            "--split-bytes",
            500_000,
            "--partitions",
            3);
    Result stars =
        runner.run(
            "join",
            Joist.data("baseball/Salaries.csv"),
            Joist.data("baseball/AllstarFull.csv"),
            "--on",
            "playerID,yearID",
            "--type",
            "semi");

    Rows salaries = read("", "baseball/Salaries.csv");
    try (Sql sql =
        new Sql()
            .load("s", salaries)
            .load("p", read("", "baseball/People.csv"))
            .load("a", read("", "baseball/AllstarFull.csv"))) {
      // Every salary has its person, so this is the full join; SQLite would take minutes for that.
      Rows expected =
          sql.query(
              "SELECT yearID, teamID, lgID, p.playerID, salary, %s FROM p LEFT JOIN s USING (playerID)"
                  .formatted(
                      String.join(",", read("", "baseball/People.csv").header().subList(1, 24))));
      Rows.printedBy(result).assertSameAs(expected, "people");
      Rows.printedBy(stars)
          .assertSameAs(
              sql.query(
                  "SELECT * FROM s WHERE (playerID, yearID) IN (SELECT playerID, yearID FROM a)"),
              "stars");
    }
  }

  @ParameterizedTest
  @EnumSource(Runner.class)
  void routesJoinAirportsAndAirlines(Runner runner) throws Exception {
    Result result =
        runner.run(
            "join",
            Joist.data("openflights/routes.dat"),
            Joist.data("openflights/airports.dat"),
            Joist.data("openflights/airlines.dat"),
            "--on",
            "source_id=id",
            "--on",
            "airline_id=id",
            "--select",
            "source,target,equipment,airport=name,city,carrier=name_3",
            "--input-format",
            "csv",
            "--null",
            "\\N",
            "--for",
            1,
            "--columns",
            ROUTES,
            "--for",
            2,
            "--columns",
            AIRPORTS,
            "--for",
            3,
            "--columns",
            AIRLINES);

    try (Sql sql =
        new Sql()
            .load("r", read(ROUTES, "openflights/routes.dat"))
            .load("p", read(AIRPORTS, "openflights/airports.dat"))
            .load("l", read(AIRLINES, "openflights/airlines.dat"))) {
      Rows.printedBy(result)
          .assertSameAs(
              sql.query(
                  "SELECT source, target, equipment, p.name AS airport, city, l.name AS carrier FROM r JOIN p ON source_id = p.id JOIN l ON airline_id = l.id"),
              "routes");
    }
    assertThat(Joins.counts(result).get(0)).isEqualTo("67663 263 220");
  }

  @Test
  void teamsPayrollsAreSqls() throws Exception {
    Result result =
        Runner.DIRECT.run(
            "group",
            Joist.data("baseball/Salaries.csv"),
            "--by",
            "yearID,teamID",
            "--agg",
            "count,sum(salary),max(salary)",
            "--split-bytes",
            100_000);

    try (Sql sql = new Sql().load("s", read("", "baseball/Salaries.csv"))) {
      assertThat(Rows.printedBy(result))
          .isEqualTo(
              sql.query(
                  "SELECT yearID, teamID, count(*) AS count, sum(salary + 0) AS sum_salary, max(salary + 0) AS max_salary FROM s GROUP BY 1, 2 ORDER BY 1, 2"));
    }
  }

  /** The records spell 111 as +0111, and Joist keeps a field's spelling. */
  private static List<String> highest(Runner runner, String input, Object... how) {
    Result result =
        runner.run(
            "group",
            Joist.data(input),
            "--layout",
            READINGS,
            "--null",
            "temp=+9999",
            "--where",
            "quality in 0,1,4,5,9",
            "--by",
            "year",
            how);
    return Rows.printedBy(result).rows().stream()
        .map(row -> row.get(0) + "\t" + Integer.parseInt(row.get(1)))
        .toList();
  }

  @ParameterizedTest
  @EnumSource(Runner.class)
  void eachYearHasItsHighestTemperature(Runner runner) throws Exception {
    assertThat(highest(runner, "ncdc/sample.txt", "--agg", "max(temp)"))
        .isEqualTo(Files.readAllLines(Joist.data("ncdc/expected/max-temperature.txt")));
    assertThat(
            highest(
                runner,
                "ncdc/sample.txt",
                "--order",
                "temp:desc",
                "--first",
                1,
                "--select",
                "year,temp"))
        .isEqualTo(Files.readAllLines(Joist.data("ncdc/expected/secondary-sort.txt")));
    assertThat(highest(runner, "ncdc/all", "--agg", "max(temp:int)"))
        .containsExactly("1901\t317", "1902\t244");
  }

  @ParameterizedTest
  @EnumSource(Runner.class)
  void readingsGetTheirStationsNames(Runner runner) throws Exception {
    Result result =
        runner.run(
            "join",
            Joist.data("ncdc/sample.txt"),
            Joist.data("ncdc/metadata/stations-fixed-width.txt"),
            "--on",
            "usaf,wban",
            "--select",
            "usaf,wban,name,line",
            "--for",
            1,
            "--layout",
            READINGS,
            "--for",
            2,
            "--layout",
            "usaf:1-6,wban:8-12,name:14-42");

    assertThat(
            Rows.printedBy(result).rows().stream()
                .map(row -> "%s-%s\t%-29s\t%s".formatted(row.toArray())))
        .containsExactlyInAnyOrderElementsOf(
            Files.readAllLines(Joist.data("ncdc/expected/join-station-name.txt")));
  }

  @Test
  void aGroupOfMoreRowsThanCoGroupByKeyHoldsJoinsOnFlink(@TempDir Path folder) throws Exception {
    Path many =
        Rows.generate(List.of("k", "a"), 20_000, row -> List.of("1", "" + row))
            .writeTo(folder.resolve("a.csv"));
    Path two = Joins.file(folder.resolve("b.csv"), "k,b", "1,x", "1,y");

    Result result = Runner.FLINK.run("join", many, two, "--on", "k", "--strategy", "cogroup");

    assertThat(Set.copyOf(Rows.printedBy(result).rows())).hasSize(40_000);
    assertThat(result.lines()).hasSize(40_001);
  }
}
