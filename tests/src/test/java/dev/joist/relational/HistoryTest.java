package dev.joist.relational;

import static org.assertj.core.api.Assertions.assertThat;

import dev.joist.testing.Joist;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code joist merge --history}. {@link NightsTest} tries it on random changes. */
class HistoryTest {
  private static final String HEADER = "id,v,since,until";

  @TempDir Path folder;

  private Path file(String name, String... lines) throws IOException {
    return Joins.file(folder.resolve(name), lines);
  }

  private static Joist.Result merge(Object... arguments) {
    return Joist.run(
        "merge", arguments, "--key", "id", "--order", "at", "--history", "since,until");
  }

  @Test
  void changesCloseAndOpenVersions() throws IOException {
    Path base = file("base.csv", HEADER, "1,b,5,", "1,a,1,5", "2,a,1,8", "3,a,,", "4,a,1,");
    Path log =
        file(
            "log.csv",
            "id,v,at,op",
            "1,stale,5,U",
            "1,b,6,U",
            "1,tied,10,U",
            "1,c,10,U",
            "2,stale,8,U",
            "2,a,9,U",
            "3,,2,D",
            "3,,3,D",
            "4,,7,D",
            "4,a,7,U");
    assertThat(merge(base, log, "--delete-if", "op = 'D'").ok().lines())
        .containsExactly(
            HEADER, "1,a,1,5", "1,b,5,10", "1,c,10,", "2,a,1,8", "2,a,9,", "3,a,,2", "4,a,1,");
  }

  @Test
  void aHistoryBeginsWithAHeaderAndKeepsItsTypes() throws IOException {
    Path table = folder.resolve("table.parquet");
    merge(file("base.csv", HEADER), file("1.csv", "id,v,at", "1,a,2024-05-01"), "-o", table).ok();
    Path log = file("2.jsonl", "{\"id\":1,\"v\":\"b\",\"at\":\"2024-05-02\"}");
    merge(table, log, "-o", table, "--overwrite").ok();
    assertThat(Joist.run("cat", table, "--format", "csv").ok().lines())
        .containsExactly(HEADER, "1,a,2024-05-01,2024-05-02", "1,b,2024-05-02,");
    merge(table, file("3.csv", "id,v,at", "1,c,2024-05-03T10:00:00")).fails(1, "3.csv");
  }

  @ParameterizedTest
  @ValueSource(strings = {"parquet", "avro", "orc", "jsonl"})
  void theEndHasTheTypeOfTheStartThoughTheFirstNightClosesNothing(String format)
      throws IOException {
    Path table = folder.resolve("table." + format);
    merge(file("base.csv", HEADER), file("1.csv", "id,v,at", "1,a,9"), "-o", table).ok();
    merge(table, file("2.csv", "id,v,at", "1,b,10"), "-o", table, "--overwrite").ok();
    assertThat(Joist.run("cat", table, "--format", "jsonl", "--select", "since,until").ok().lines())
        .containsExactly("{\"since\":9,\"until\":10}", "{\"since\":10,\"until\":null}");
  }

  @ParameterizedTest
  @CsvSource({"'1,a,1,5', '1,b,5,', true", "'1,b,5,', '1,a,1,5', false"})
  void bucketsAreShuffledOnlyIfTheirVersionsAreOutOfOrder(String one, String two, boolean inPlace)
      throws IOException {
    Path table = folder.resolve("table");
    Path first = file("base.csv", HEADER, one, two);
    Joist.run("bucket", first, "--key", "id", "--buckets", 3, "-o", table).ok();
    String summary =
        merge(table, file("log.csv", "id,v,at", "1,c,7"), "-o", table, "--overwrite").ok().err();
    assertThat(summary).contains(inPlace ? "log.csv is shuffled" : "3 buckets", "3 parts");
    assertThat(Joist.run("cat", table).ok().lines())
        .containsExactly(HEADER, "1,a,1,5", "1,b,5,7", "1,c,7,");
  }

  @Test
  void whatCannotBeAHistoryIsRefused() throws IOException {
    Path base = file("base.csv", HEADER, "1,a,1,");
    Path log = file("log.csv", "id,v,at", "1,b,2");
    Object[] call = {"merge", base, log, "--key", "id", "--history"};
    Joist.run(call, "since,until").fails(2, "needs an --order");
    Joist.run(call, "since", "--order", "at").fails(2, "two columns");
    Joist.run(call, "since,id", "--order", "at").fails(2, "in the key");
    Joist.run(call, "since,end", "--order", "at").fails(2, "no column 'end'");
    merge(base, file("own.csv", "id,v,at,until", "1,b,2,")).fails(2, "own.csv", "'until'");
    merge(file("two.csv", HEADER, "1,a,1,", "1,b,2,"), log).fails(1, "two.csv", "key '1'", "open");
    merge(base, file("day.csv", "id,v,at", "1,b,2024-05-01")).fails(1, "cannot be compared");
  }
}
