package dev.joist.delta;

import static org.assertj.core.api.Assertions.assertThat;

import dev.joist.testing.Joist;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Tables that Spark wrote by {@code tables.sql}. */
class DeltaReadTest {
  private static final Path TABLES = Joist.root().resolve("tests/src/test/resources/delta");
  private static final Path SALES = TABLES.resolve("sales");
  private static final String FIRST_COMMIT = "_delta_log/00000000000000000000.json";

  @TempDir Path folder;

  private static List<String> rows(Path table, Object... options) {
    List<String> lines =
        Joist.run("sort", table, "--key", "id", "--format", "csv", List.of(options)).ok().lines();
    return lines.subList(1, lines.size());
  }

  private static String ids(Path table, Object... options) {
    return String.join(" ", rows(table, "--select", "id", List.of(options)));
  }

  private static List<Path> files(Path table, String pattern) throws IOException {
    try (Stream<Path> all = Files.walk(table)) {
      return all.filter(Files::isRegularFile)
          .filter(file -> table.relativize(file).toString().matches(pattern))
          .toList();
    }
  }

  /** The copy's name must be escaped in a URI. */
  private Path copyOf(String name) throws IOException {
    Path table = TABLES.resolve(name);
    Path copy = folder.resolve("a b%20c").resolve(name);
    for (Path file : files(table, ".*")) {
      Path to = copy.resolve(table.relativize(file));
      Files.createDirectories(to.getParent());
      Files.copy(file, to);
    }
    return copy;
  }

  private static void delete(Path table, String pattern) throws IOException {
    for (Path file : assertThat(files(table, pattern)).isNotEmpty().actual()) {
      Files.delete(file);
    }
  }

  private static void edit(Path file, String from, String to) throws IOException {
    Files.writeString(
        file, assertThat(Files.readString(file)).contains(from).actual().replace(from, to));
  }

  @Test
  void deletedRowsAreGoneAlsoWhenOnlyACheckpointIsLeft() throws IOException {
    Path table = copyOf("sales");
    delete(table, "_delta_log/0*[01].json");
    assertThat(rows(table))
        .containsExactly(
            "1,a b/c%,1.25",
            "2,,2.50", "3,north,-1.00", "5,,6.25", "6,north,7.50", "7,a b/c%,8.75", "8,,10.00");
    assertThat(Joist.run("group", table, "--agg", "count").ok().lines()).endsWith("7");
    Joist.run("cat", table, "--snapshot", 1).fails(2, "--snapshot", "'1'");
  }

  @Test
  void anOldVersionIsReadByItsNumberOrATime() throws IOException {
    assertThat(ids(SALES, "--snapshot", 0)).isEmpty();
    assertThat(ids(SALES, "--snapshot", 1)).isEqualTo("0 1 2 3 4 5 6 7 8");
    String commit = Files.readString(SALES.resolve("_delta_log/00000000000000000002.json"));
    long deleted =
        Long.parseLong(
            Pattern.compile("\"inCommitTimestamp\":(\\d+)")
                .matcher(commit)
                .results()
                .findFirst()
                .orElseThrow()
                .group(1));
    assertThat(ids(SALES, "--snapshot", Instant.ofEpochMilli(deleted - 1))).contains("4");
    assertThat(ids(SALES, "--snapshot", Instant.ofEpochMilli(deleted))).isEqualTo("1 2 3 5 6 7 8");
    assertThat(rows(SALES, "--snapshot", "2200-01-01")).isEqualTo(rows(SALES));
    assertThat(
            Joist.run("diff", SALES, SALES, "--key", "id", "--for", 1, "--snapshot", 2)
                .ok()
                .lines())
        .hasSize(2);
    for (String missing : List.of("4", "1999-01-01", "main")) {
      Joist.run("cat", SALES, "--snapshot", missing).fails(2, "--snapshot", missing);
    }
  }

  @Test
  void filesThatAFilterRulesOutAreNotOpened() throws IOException {
    Path sales = copyOf("sales");
    delete(sales, "region=(north|__HIVE).*");
    assertThat(ids(sales, "--filter", "region = 'a b/c%'")).isEqualTo("1 7");
    assertThat(ids(sales, "--filter", "region <> 'north' and id in (7, 5000000000)"))
        .isEqualTo("7");
    Joist.run("cat", sales).fails(1, "region=");
    Path types = copyOf("types");
    delete(types, ".*parquet");
    for (String filter :
        List.of(
            "id > 2",
            "id = 1 and small = 0",
            "flag = false",
            "day > date '1970-01-01'",
            "tiny > 1")) {
      assertThat(ids(types, "--filter", filter)).as(filter).isEmpty();
    }
  }

  @Test
  void aFilterKeepsRowsThatBoundsOnlyRoughlyDescribe() {
    Path types = TABLES.resolve("types");
    assertThat(ids(types, "--filter", "moment > timestamp '2024-01-02 03:04:05.6789'"))
        .isEqualTo("1");
    assertThat(
            ids(
                types,
                "--filter",
                "small <> 1 and ratio < 0 and local = timestamp '2024-03-31 02:30:00'"))
        .isEqualTo("1");
    assertThat(ids(types, "--filter", "day is null")).isEqualTo("2");
    assertThat(
            ids(
                TABLES.resolve("renamed"),
                "--filter",
                "name = 'one' and n = 7 and id < 2 and day < timestamp '2024-03-01 00:00:00'"))
        .isEqualTo("1");
  }

  @Test
  void columnsAreFollowedThroughRenamesDropsAndWidening() {
    assertThat(
            Joist.run("sort", TABLES.resolve("renamed"), "--key", "id", "--format", "jsonl")
                .ok()
                .out())
        .isEqualTo(
            """
            {"id":1,"name":"one","nest":{"z":10,"b":"p"},"day":"2024-02-29T00:00:00","n":7.00,"gone":null}
            {"id":5000000000,"name":"two","nest":{"z":20,"b":"q"},"day":"2024-03-01T12:00:00","n":0.25,"gone":"y"}
            """);
    assertThat(Joist.run("cat", TABLES.resolve("renamed"), "--snapshot", 1).ok().out())
        .contains("old", "gone", "x");
  }

  @Test
  void eachTypeIsReadFromFilesAndPartitions() {
    assertThat(
            Joist.run("sort", TABLES.resolve("types"), "--key", "id", "--format", "jsonl")
                .ok()
                .out())
        .isEqualTo(
            """
            {"id":1,"small":-300,"moment":"2024-01-02T03:04:05.678901Z","bytes":"00ff","list":[{"n":1},null],"pairs":{"k":1.5},\
            "flag":true,"day":"1969-12-31","at":"2024-03-31T02:30:00.000001Z","local":"2024-03-31T02:30:00","tiny":0.000000001,"ratio":"-Infinity"}
            {"id":2,"small":null,"moment":null,"bytes":null,"list":null,"pairs":null,\
            "flag":null,"day":null,"at":null,"local":null,"tiny":null,"ratio":null}
            """);
  }

  @Test
  void inspectShowsThePartitioningAndTheCommits() {
    assertThat(Joist.run("inspect", SALES).ok().out())
        .contains("delta", "region", "create table", "delete", "update");
  }

  @Test
  void whatIsNotImplementedIsRefused() throws IOException {
    Path table = copyOf("sales");
    delete(table, "_delta_log/0*[123]\\..*|.*_last_checkpoint");
    Path commit = table.resolve(FIRST_COMMIT);
    edit(commit, "decimal(9,2)", "variant");
    Joist.run("cat", table).fails(1, "'amount'", "variant");
    edit(commit, "\"deletionVectors\"", "\"timeMachine\"");
    Joist.run("cat", table).fails(1, "timeMachine");
    edit(commit, "\"timeMachine\"", "\"catalogManaged\"");
    Joist.run("cat", table).fails(1, "catalog");
  }

  @Test
  void aDamagedTableIsAnError() throws IOException {
    Path sales = copyOf("sales");
    for (Path vector : files(sales, ".*deletion_vector.*")) {
      byte[] bytes = Files.readAllBytes(vector);
      bytes[bytes.length - 5] ^= 1;
      Files.write(vector, bytes);
    }
    Joist.run("cat", sales).fails(1, "deletion vector");
    Path renamed = copyOf("renamed");
    delete(renamed, "_delta_log/0*3.json");
    Joist.run("cat", renamed).fails(1, "Delta table", "cannot be read");
  }

  @Test
  void itIsNotWritten() throws IOException {
    Path table = copyOf("sales");
    Path changes = Files.writeString(folder.resolve("new.csv"), "id,region,amount\n1,x,2\n");
    Joist.run("convert", changes, "-o", table, "--overwrite").fails(2, "Delta");
    Joist.run("merge", table, changes, "--key", "id", "-o", table, "--overwrite").fails(2, "Delta");
    assertThat(files(table, ".*")).hasSameSizeAs(files(SALES, ".*"));
  }

  @Test
  void aPartitionsInstantWithNoZoneNeedsItsWriters() throws IOException {
    Path table = copyOf("types");
    for (Path commit : files(table.resolve("_delta_log"), ".*\\.json")) {
      Files.writeString(
          commit,
          Files.readString(commit)
              .replace("\"2024-03-31T02:30:00.000001Z\"", "\"2024-07-01 02:30:00\""));
    }
    Joist.run("cat", table).fails(1, "2024-07-01 02:30:00", "joist.delta.writer.zone");
    assertThat(
            Joist.run("cat", table, "--select", "at", "-D", "joist.delta.writer.zone=Europe/Oslo")
                .ok()
                .out())
        .contains("2024-07-01T00:30:00");
  }
}
