package dev.joist.lookups;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.joist.testing.Joist;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SearchCommandsTest {
  @TempDir static Path folder;
  private static Path input;
  private static Path teams;

  @BeforeAll
  static void sortTeams() throws IOException {
    input =
        Files.writeString(
            folder.resolve("teams.csv"),
            "year,team,wins\n1986,ATL,72\n1985,BOS,81\n1985,ATL,66\n1987,\"A,B\",9\n-5,OLD,1\n1985,ATL,67\n");
    teams = Sample.job("sort --key year:int,team --partitions 3", input, folder.resolve("teams"));
  }

  @Test
  void getPrintsTheHeaderAndEveryRowOfEachKey() {
    assertThat(Joist.run("get", teams, "1987,\"A,B\"", "1985,ATL", "--", "-5").ok().lines())
        .containsExactly(
            "year,team,wins", "1987,\"A,B\",9", "1985,ATL,66", "1985,ATL,67", "-5,OLD,1");
  }

  @Test
  void aMissingKeyIsNamedAndTheOthersArePrinted() {
    Joist.Result result = Joist.run("get", teams, "1985,NYA", "1986");
    assertThat(result.status()).isOne();
    assertThat(result.err()).isEqualToIgnoringNewLines("Key not found: 1985,NYA");
    assertThat(result.lines()).containsExactly("year,team,wins", "1986,ATL,72");
  }

  @Test
  void theLimitCountsRowsThatPassTheConditions() {
    assertThat(
            Joist.run(
                    "scan",
                    teams,
                    "--from",
                    1985,
                    "--to",
                    1987,
                    "--where",
                    "wins>66",
                    "--select",
                    "w=wins",
                    "--limit",
                    2)
                .ok()
                .lines())
        .containsExactly("w", "67", "81");
  }

  @Test
  void aKeyThatDoesNotFitIsAWrongCall() {
    Joist.run("get", teams, "soon,ATL").fails(2, "'soon'", "year:int,team");
    Joist.run("get", teams, "1,2,3").fails(2, "3 values");
    Joist.run("scan", teams, "--to", "1,\"A").fails(2, "not one CSV row");
  }

  @Test
  void whatCannotBeSearchedIsRefusedWithTheWayToMakeItSo() {
    Joist.run("get", input, "1").fails(2, "cannot be searched", "joist sort");
    Path unsorted = Sample.job("convert --format tsv", input, folder.resolve("unsorted"));
    Joist.run("scan", unsorted).fails(2, "not sorted", "joist bucket");
    Joist.run("verify", unsorted).ok();
    Joist.run("get", folder.resolve("absent"), "1").fails(1, "no such file");
  }

  @Test
  void aDatasetOnAnotherOfHadoopsFileSystemsIsSearchedAndVerified() {
    String mount = "fs.viewfs.mounttable.lookups.link./data=" + folder.toUri();
    String path = "viewfs://lookups/data/teams";
    assertThat(Joist.run("get", "-D", mount, path, "1985,BOS").ok().lines())
        .containsExactly("year,team,wins", "1985,BOS,81");
    assertThat(Joist.run("verify", "-D", mount, path).ok().out()).contains("6 rows");
  }

  @Test
  void anEmptyDatasetHasNoKeys() {
    Path empty =
        Sample.job(
            "sort --key year:int --where year=1 --partitions 2", input, folder.resolve("empty"));
    assertThat(Joist.run("scan", empty).ok().lines()).containsExactly("year,team,wins");
    assertThat(Joist.run("get", empty, "1").err()).contains("Key not found: 1");
  }

  @Test
  void onlyPartsThatCanHoldTheKeyAreOpenedAndDamageInThemIsAnError() throws IOException {
    Path copy = Sample.copy(teams, folder.resolve("damaged"));
    Files.delete(copy.resolve("part-r-00002"));
    assertThat(Joist.run("get", copy, "--", "-5").ok().lines()).hasSize(2);
    Joist.run("get", copy, "1987").fails(1, "part-r-00002 is missing");
    Sample.flipByte(copy.resolve("part-r-00000"), "year,team,wins\n-5,OLD,".length());
    Joist.run("get", copy, "--", "-5").fails(1, "part-r-00000 is damaged");
  }

  @Test
  void inspectTellsTheKeyTheCountsAndEachPart() throws IOException {
    JsonNode json = new ObjectMapper().readTree(Joist.run("inspect", teams, "--json").ok().out());
    assertThat(json.get("key").asText()).isEqualTo("year:int,team");
    assertThat(json.get("partitioning").asText()).isEqualTo("range");
    assertThat(json.get("records").asLong()).isEqualTo(6);
    assertThat(json.at("/parts/0/firstKey").asText()).isEqualTo("-5,OLD");
    assertThat(json.at("/parts/2/bytes").asLong())
        .isEqualTo(Files.size(teams.resolve("part-r-00002")));
    assertThat(Joist.run("inspect", input).ok().out())
        .containsPattern("format: +csv")
        .containsPattern("teams.csv +6 rows .* #{40}");
  }

  @Test
  void getLoadsNeitherBeamNorJettyNorHadoopsDefaults() throws Exception {
    Path maps =
        Sample.job("bucket --key team --buckets 2 --format mapfile", input, folder.resolve("maps"));
    Path log = folder.resolve("classes.log");
    ProcessBuilder process = Joist.process("128m", folder.resolve("tmp"), "get", maps, "BOS");
    process.command().addAll(1, List.of("-Xlog:class+load:file=" + log, "-XX:TieredStopAtLevel=1"));
    assertThat(Joist.finish(process).ok().lines()).contains("1985,BOS,81");
    List<String> loaded = Files.readAllLines(log);
    assertThat(loaded).anyMatch(line -> line.contains(" dev.joist.lookup.Lookup "));
    assertThat(loaded)
        .filteredOn(
            line ->
                line.matches(
                    ".* org\\.(apache\\.beam|eclipse\\.jetty|apache\\.hadoop\\.conf\\.Configuration\\$Parser).*"))
        .isEmpty();
  }
}
