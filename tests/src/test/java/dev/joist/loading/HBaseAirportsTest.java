package dev.joist.loading;

import static dev.joist.loading.Tables.joist;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import dev.joist.testing.Joist;
import dev.joist.testing.LocalHBase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** OpenFlights' airports, into HBase and out again. */
class HBaseAirportsTest {
  private static final List<String> COLUMNS =
      List.of("id,name,city,country,iata,icao,lat,lon,alt,tz,dst,zone,type,source".split(","));

  private static List<List<String>> airports;

  private static List<List<String>> parse(String csv) {
    return CsvReader.builder().ofCsvRecord(csv).stream().map(CsvRecord::getFields).toList();
  }

  @BeforeAll
  static void load() throws IOException {
    Path file = Joist.data("openflights/airports.dat");
    airports = parse(Files.readString(file));
    Joist.Runner.FLINK
        .run(
            "sort",
            file,
            "--input-format",
            "csv",
            "--columns",
            String.join(",", COLUMNS),
            "--null",
            "\\N",
            "--key",
            "id:int",
            "--partitions",
            4,
            "--family",
            "a",
            "-o",
            "hbase://airports",
            LocalHBase.option())
        .ok();
  }

  @Test
  void hbasesOwnClientReadsEveryValueThatIsNotMissing() throws IOException {
    Set<String> expected = new TreeSet<>();
    for (List<String> airport : airports) {
      for (int i = 1; i < COLUMNS.size(); i++) {
        if (!Set.of("", "\\N").contains(airport.get(i))) {
          String cell = airport.get(0) + " a:" + COLUMNS.get(i) + "=" + airport.get(i);
          expected.add(new String(cell.getBytes(UTF_8), ISO_8859_1));
        }
      }
    }
    assertThat(airports).hasSize(7_698);
    assertThat(Tables.cells("airports")).isEqualTo(List.copyOf(expected));
  }

  @Test
  void theNewTableIsSplitIntoEvenRegions() throws IOException {
    TreeSet<String> starts = new TreeSet<>(Tables.regionStarts("airports"));
    Map<String, Long> sizes =
        airports.stream()
            .collect(
                Collectors.groupingBy(
                    airport -> starts.floor(airport.get(0)), Collectors.counting()));
    assertThat(sizes.values())
        .hasSize(4)
        .allSatisfy(size -> assertThat(size).isBetween(1_600L, 2_250L));
  }

  @ParameterizedTest
  @CsvSource({"DIRECT,auto", "FLINK,cogroup"})
  void theTableJoinsToACsv(Joist.Runner runner, String strategy) throws IOException {
    Path routes = Joist.data("openflights/routes.dat");
    Map<String, String> names =
        airports.stream()
            .collect(Collectors.toMap(airport -> airport.get(0), airport -> airport.get(1)));
    List<String> expected =
        parse(Files.readString(routes)).stream()
            .filter(route -> names.containsKey(route.get(3)))
            .map(route -> List.of(route.get(0), route.get(4), names.get(route.get(3))).toString())
            .sorted()
            .toList();
    List<List<String>> rows =
        parse(
            runner
                .run(
                    "join",
                    routes,
                    "hbase://airports",
                    "--on",
                    "from_id=row",
                    "--strategy",
                    strategy,
                    "--select",
                    "airline,to,a:name",
                    LocalHBase.option(),
                    "--for",
                    1,
                    "--input-format",
                    "csv",
                    "--columns",
                    "airline,airline_id,from,from_id,to,to_id,share,stops,planes")
                .ok()
                .out());
    assertThat(rows.get(0)).containsExactly("airline", "to", "a:name");
    assertThat(rows.stream().skip(1).map(List::toString).sorted().toList())
        .hasSize(67_180)
        .isEqualTo(expected);
  }

  @Test
  void smallSplitsAndSampledPartitionsKeepEveryRow() {
    List<String> lines =
        joist(
                "sort",
                "hbase://airports",
                "--key",
                "row:int",
                "--select",
                "row",
                "--split-bytes",
                100_000,
                "--partitions",
                3)
            .ok()
            .lines();
    assertThat(lines.subList(1, lines.size()))
        .isEqualTo(
            airports.stream()
                .map(airport -> Integer.valueOf(airport.get(0)))
                .sorted()
                .map(String::valueOf)
                .toList());
  }
}
