package dev.joist.lookups;

import static org.assertj.core.api.Assertions.assertThat;

import dev.joist.testing.Joist;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;

/** Datasets that the second release wrote, in each format and layout. Their README says how. */
class SecondReleaseTest {
  private static final Path STORED = Joist.root().resolve("tests/src/test/resources/version-2");
  private static final Path ROWS = STORED.resolve("rows.csv");

  static final List<String> BY_ID =
      List.of(
          "parquet-range",
          "avro-range",
          "orc-range",
          "jsonl-range",
          "dialect-range",
          "mapfile-range",
          "parquet-mix64",
          "avro-mix64",
          "orc-mix64",
          "jsonl-mix64",
          "seq-hadoop-hash");
  static final List<String> BY_DOUBLE =
      List.of("double-range", "double-mix64", "double-descending", "double-hadoop-hash");
  static final List<String> FOLDERS =
      List.of("parquet-folders", "avro-folders", "orc-folders", "jsonl-folders", "csv-folders");
  static final List<String> ALL =
      Stream.of(
              BY_ID,
              BY_DOUBLE,
              FOLDERS,
              List.of("parquet-none", "date-and-decimal", "times-as-text", "double-and-text"))
          .flatMap(List::stream)
          .toList();

  @TempDir Path folder;

  private static List<String> rows(Object... call) {
    return Joist.run(List.of(call), "--format", "csv", "--no-output-header").ok().lines();
  }

  private static List<String> ids(String command, String name, Object... more) {
    return rows(command, STORED.resolve(name), List.of(more), "--select", "1");
  }

  @ParameterizedTest
  @FieldSource("ALL")
  void opensWholeAndVerifies(String name) throws IOException {
    Joist.run("verify", STORED.resolve(name)).ok();
    assertThat(rows("cat", STORED.resolve(name)))
        .containsExactlyInAnyOrderElementsOf(Files.readAllLines(ROWS).subList(1, 7));
  }

  @ParameterizedTest
  @FieldSource("BY_ID")
  void answersLookupsAndMergesWithANewOne(String name) {
    assertThat(ids("get", name, "5", "2")).containsExactly("5", "2");
    assertThat(ids("scan", name, "--from", "2", "--to", "5")).containsExactly("2", "3", "4");
    Path fresh = folder.resolve("new");
    Joist.run(
            name.endsWith("range") ? "sort" : "bucket",
            ROWS,
            name.endsWith("range") ? "--partitions" : "--buckets",
            "4",
            "--key",
            "id:int",
            "--format",
            name.startsWith("seq") ? "seq" : "csv",
            "-o",
            fresh)
        .ok();
    assertThat(ids("join", name, fresh, "--on", "1=id:int", "--strategy", "bucket"))
        .containsExactlyInAnyOrder("1", "2", "3", "4", "5", "6");
  }

  @ParameterizedTest
  @FieldSource("FOLDERS")
  void foldersArePruned(String name) {
    assertThat(ids("cat", name, "--where", "region = south")).containsExactlyInAnyOrder("2", "4");
  }

  @Test
  void typedKeysKeepTheirOrder() {
    assertThat(ids("get", "date-and-decimal", "2024-03-01")).containsExactly("2", "1");
    assertThat(ids("get", "date-and-decimal", "2023-12-30,-4")).containsExactly("3");
    assertThat(ids("scan", "times-as-text", "--from", "2024-03")).containsExactly("2", "1");
    assertThat(ids("get", "times-as-text", "2024-03-01T09:30:00Z")).containsExactly("1");
  }

  @ParameterizedTest
  @FieldSource("BY_DOUBLE")
  void eitherZeroFindsBoth(String name) {
    assertThat(ids("get", name, "0")).containsExactlyInAnyOrder("1", "2", "5", "6");
    assertThat(ids("get", name, "1.5")).containsExactly("3");
  }

  @Test
  void aZeroInABoundStandsForBoth() {
    assertThat(ids("scan", "double-range", "--to", "0")).containsExactly("4");
    assertThat(ids("scan", "double-mix64", "--from", "0"))
        .containsExactlyInAnyOrder("1", "2", "3", "5", "6");
    assertThat(ids("scan", "double-descending", "--to=-0.0")).containsExactly("3");
    assertThat(ids("get", "double-and-text", "0,north")).containsExactlyInAnyOrder("1", "5", "6");
    assertThat(ids("scan", "double-and-text", "--from", "0,south")).containsExactly("2", "3");
    assertThat(ids("scan", "double-and-text", "--to", "0,south"))
        .containsExactlyInAnyOrder("4", "1", "5", "6");
  }

  @ParameterizedTest
  @FieldSource("BY_DOUBLE")
  void doublesAreShuffledSoThatTheZerosMeet(String name) {
    Path old = STORED.resolve(name);
    assertThat(rows("join", old, old, "--on", "x:double")).hasSize(4 * 4 + 2);
    assertThat(rows("group", old, "--by", "x:double", "--agg", "count", "--select", "count"))
        .containsExactly("1", "4", "1");
    Joist.run("join", old, old, "--on", "x:double", "--strategy", "bucket").fails(2, "retired");
  }
}
