package dev.joist.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.joist.testing.Duck;
import dev.joist.testing.Joist;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StatisticsTest {
  @TempDir Path folder;

  @Test
  void valuesAreOrderedAsTheirTypeOrdersThem() throws IOException {
    Files.writeString(
        folder.resolve("a.csv"), "n,price,at,word,none\n9,2.5,2024-01-01T10:00:00Z,b,\n");
    Files.writeString(
        folder.resolve("b.csv"),
        "n,price,at,word,none\n10,10.00,2024-01-01T10:00:00.500Z,B,\n9,,,a,\n");

    assertThat(
            Joist.run("inspect", folder, "--stats").ok().lines().stream()
                .map(line -> line.replaceAll(" +", " ")))
        .containsSequence(
            "column type missing distinct least greatest",
            "n int64 0 ~2 9 10",
            "price untyped 1 ~2 2.5 10.00",
            "at untyped 1 ~2 2024-01-01T10:00:00Z 2024-01-01T10:00:00.500Z",
            "word untyped 0 ~3 B b",
            "none untyped 3 ~0");
  }

  @Test
  void aParquetFilesStatisticsAreThoseOfItsQuery() throws Exception {
    Path file = folder.resolve("t.parquet");
    try (Duck duck = new Duck()) {
      duck.run(
          "copy (select i - 7 as id, nullif(i %% 100, 0)::double / 4 as x, [i] as l from range(50000) t(i)) to '%s'",
          file);
    }

    JsonNode stats =
        new ObjectMapper()
            .readTree(Joist.run("inspect", file, "--stats", "--json").ok().out())
            .get("stats");

    assertThat(stats.findValuesAsText("least")).containsExactly("-7", "0.25", "null");
    assertThat(stats.findValuesAsText("greatest")).containsExactly("49992", "24.75", "null");
    assertThat(stats.findValuesAsText("missing")).containsExactly("0", "500", "0");
    assertThat(stats.get(0).get("distinct").asLong()).isCloseTo(50_000, withinPercentage(5));
    assertThat(stats.get(1).get("distinct").asLong()).isCloseTo(99, withinPercentage(5));
  }
}
