package dev.joist.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.joist.testing.Joist;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.commons.io.function.IORunnable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Commands that change one table of partition folders, and meet or die in the middle. */
@SuppressWarnings("try") // A watch is only opened and closed.
class TableRacesTest {
  private static final String VICTIM = "victim";
  private static final String OTHER = "other";
  private static final List<String> OLD = List.of("1,old,mon", "2,old,tue");

  private @TempDir Path folder;
  private String table;

  @BeforeEach
  void writeTable() throws IOException {
    table = Place.DISK.folder(folder) + "/t";
    run(OTHER, "convert", rows(OLD), "--partition-by", "day", "-o", table).ok();
  }

  private Path rows(List<String> rows) throws IOException {
    return Files.writeString(
        folder.resolve(UUID.randomUUID() + ".csv"), "id,v,day\n" + String.join("\n", rows) + "\n");
  }

  private static Joist.Result run(String actor, Object... arguments) {
    return Joist.run(arguments, Place.DISK.options(actor));
  }

  private Joist.Result merge(String actor, String row, Object... options) throws IOException {
    return run(
        actor,
        "merge",
        table,
        rows(List.of(row)),
        "--key id --partition-by day --overwrite-partitions -o".split(" "),
        table,
        options);
  }

  private List<String> read() {
    return run(OTHER, "cat", table, "--require-success").ok().lines().stream()
        .skip(1)
        .sorted()
        .toList();
  }

  /** Has something happen once, before the first of the victim's changes that matches. */
  private static AutoCloseable before(String change, IORunnable event) {
    AtomicBoolean happened = new AtomicBoolean();
    Operations.watch(
        VICTIM,
        (operation, changes) -> {
          if (changes && operation.matches(change) && !happened.getAndSet(true)) {
            event.run();
          }
        });
    return () -> {
      Operations.forget(VICTIM);
      assertThat(happened).isTrue();
    };
  }

  private static AutoCloseable killedBefore(String change) {
    return before(
        change,
        () -> {
          Operations.watch(
              VICTIM,
              (operation, changes) -> {
                throw new IOException("killed");
              });
          throw new IOException("killed");
        });
  }

  /**
   * Its first change comes after it has listed its inputs, and the other in the middle of its swap.
   */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "create .*/owner | 2,second,tue",
        "mkdir .*/work | 2,second,tue",
        "rename .*/new/day=mon | 2,second,tue",
        "mkdir .*/work | 3,second,wed"
      })
  void noUpdateIsLost(String change, String second) throws Exception {
    try (AutoCloseable ignored = before(change, () -> merge(OTHER, second).ok())) {
      assertThat(merge(VICTIM, "1,first,mon").status()).isEqualTo(1);
    }
    merge(VICTIM, "1,first,mon").ok();
    assertThat(read()).contains("1,first,mon", second);
  }

  @Test
  void aFolderThatWasOnlyReadMustStillStand() throws Exception {
    try (AutoCloseable ignored =
        before(
            "mkdir .*/work",
            () -> merge(OTHER, "1,second,mon", "--for", 1, "--where", "day = mon").ok())) {
      run(
              VICTIM,
              "convert",
              table,
              "--where",
              "day = mon",
              "--add",
              "next = 'wed'",
              "--select",
              "id,v,day=next",
              "--partition-by",
              "day",
              "--overwrite-partitions",
              "-o",
              table)
          .fails(1, "another job has written", "day=mon");
    }
    assertThat(read()).containsExactly("1,second,mon", "2,old,tue");
  }

  @Test
  void mergesOfDifferentFoldersBothSucceed() throws Exception {
    try (AutoCloseable ignored =
        before(
            "rename .*/new/day=mon",
            () -> merge(OTHER, "2,second,tue", "--for", 1, "--where", "day = tue").ok())) {
      merge(VICTIM, "1,first,mon", "--for", 1, "--where", "day = mon").ok();
    }
    assertThat(read()).containsExactly("1,first,mon", "2,second,tue");
  }

  @Test
  void halfASwapIsNoTableAndIsNeverMadeFinal() throws Exception {
    try (AutoCloseable ignored = killedBefore("rename .*/new/day=tue")) {
      merge(VICTIM, "1,new,mon").fails(1, "killed");
    }
    for (String part : List.of("", "/day=mon", "/day=*", "/..")) {
      run(OTHER, "cat", table + part).fails(1, "is being changed");
    }
    run(OTHER, "verify", table).fails(1, "is being changed");
    run(OTHER, "sort", table, "--key id --partition-by day --overwrite -o".split(" "), table).ok();
    assertThat(read()).isEqualTo(OLD);
  }

  @Test
  void aMergeThatWasKilledBetweenItsTwoRenamesRunsAgain() throws Exception {
    Object[] merge = {
      "merge",
      table,
      rows(List.of("1,new,mon")),
      "--key id --partition-by day --overwrite -o".split(" "),
      table
    };
    try (AutoCloseable ignored = killedBefore("rename .*/new")) {
      run(VICTIM, merge).fails(1, "killed");
    }
    run(OTHER, merge).ok();
    assertThat(read()).containsExactly("1,new,mon", "2,old,tue");
  }

  @Test
  void aSwapThatFailsIsUndone() throws Exception {
    try (AutoCloseable ignored =
        before(
            "rename .*/new/day=tue",
            () -> {
              throw new IOException("Permission denied");
            })) {
      merge(VICTIM, "1,new,mon").fails(1, "Permission denied");
    }
    assertThat(read()).isEqualTo(OLD);
  }

  @Test
  void recoveryDeletesNothingThatWasWrittenSince() throws Exception {
    try (AutoCloseable ignored = killedBefore("rename .*/new/day=tue")) {
      merge(VICTIM, "1,new,mon").fails(1, "killed");
    }
    Path added = Path.of(table.substring("tripped:".length()), "day=mon", "late.csv");
    Files.writeString(added, "id,v\n7,late\n");
    merge(OTHER, "2,new,tue").fails(1, "another program has since written", "day=mon");
    assertThat(added).exists();
  }
}
