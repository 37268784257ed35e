package dev.joist.relational;

import static org.assertj.core.api.Assertions.assertThat;

import dev.joist.testing.Joist;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code joist diff} and {@code joist merge}. */
class ChangesTest {
  private static final List<String> HEADER = List.of("id", "name", "amount");

  @TempDir Path folder;

  private static Rows version(Random random) {
    List<List<String>> rows = new ArrayList<>();
    for (int id = 0; id < 150; id++) {
      if (random.nextInt(5) > 0) {
        rows.add(
            List.of(
                Integer.toString(id),
                Rows.pick(random, List.of("a", "a", "a", "b,\"c\"", "")),
                Rows.pick(random, List.of("1.50", "1.50", "1.50", "-2.00", ""))));
      }
    }
    Collections.shuffle(rows, random);
    return new Rows(HEADER, rows);
  }

  private Path stored(String name, Rows rows, String how) throws IOException {
    Path csv = rows.writeTo(folder.resolve(name + ".csv"));
    if (how.isEmpty()) {
      return csv;
    }
    Joist.run(how.split(" "), csv, "--key", "id:int", "-o", folder.resolve(name)).ok();
    return folder.resolve(name);
  }

  private Path file(String name, String... lines) throws IOException {
    return Joins.file(folder.resolve(name), lines);
  }

  @ParameterizedTest
  @CsvSource({
    "1, '', '', ''",
    "2, sort --partitions 3, sort --partitions 2, nothing is shuffled",
    "3, bucket --buckets 4, bucket --buckets 2, nothing is shuffled",
    "4, bucket --buckets 3 --format parquet, '', is shuffled",
    "5, '', sort --partitions 3 --format avro, is shuffled",
    "6, sort --partitions 2 --format parquet, sort --format parquet, nothing is shuffled"
  })
  void mergingTheDiffIntoTheOldVersionGivesTheNew(
      int seed, String oldForm, String newForm, String plan) throws Exception {
    Random random = new Random(seed);
    Rows before = version(random);
    Rows after = version(random);
    Path older = stored("old", before, oldForm);
    Path diff = folder.resolve("diff.csv");
    assertThat(
            Joist.run("diff", older, stored("new", after, newForm), "--key", "id:int", "-o", diff)
                .ok()
                .err())
        .contains(plan);
    try (Sql sql = new Sql().load("o", before).load("n", after)) {
      assertThat(Rows.parse(Files.readString(diff), ',').rows())
          .isEqualTo(
              sql.query(
                      """
    select case when o.id is null then 'added' when n.id is null then 'removed' else 'changed' end,
      coalesce(n.id, o.id) k, iif(n.id is null, o.name, n.name), iif(n.id is null, o.amount, n.amount),
      iif(o.id = n.id, concat_ws(';', iif(o.name is not n.name, 'name', null),
        iif(o.amount is not n.amount, 'amount', null)), null)
    from o full join n on o.id = n.id
    where (o.id, o.name, o.amount) is not (n.id, n.name, n.amount) order by k + 0""")
                  .rows());
    }
    Path merged = folder.resolve("merged");
    String summary =
        Joist.run(
                "merge",
                older,
                diff,
                "--key",
                "id:int",
                "--delete-if",
                "change = 'removed'",
                "-o",
                merged)
            .ok()
            .err();
    assertThat(summary.contains("diff.csv is shuffled")).isEqualTo(!oldForm.isEmpty());
    Rows.printedBy(Joist.run("cat", merged)).assertSameAs(after, seed);
    Joist.run("verify", merged).ok();
    assertThat(
            Joist.run("diff", merged, folder.resolve("new.csv"), "--key", "id:int", "--exit-code")
                .ok()
                .lines())
        .hasSize(1);
  }

  @Test
  void sequenceFilesKeepTheirClassesAndBuckets() throws IOException {
    Path base = folder.resolve("base");
    Joist.run(
            "bucket",
            file("base.csv", "id,v", "1,a", "2,b", "30,c"),
            "--key",
            "id:int",
            "--value",
            "v",
            "--key-class",
            "IntWritable",
            "--format",
            "seq",
            "--buckets",
            2,
            "-o",
            base)
        .ok();
    Path next = folder.resolve("next");
    assertThat(
            Joist.run("merge", base, file("log.csv", "key,value", "2,B", "4,d"), "-o", next)
                .ok()
                .err())
        .contains("log.csv is shuffled");
    assertThat(Joist.run("inspect", next).ok().out()).contains("IntWritable");
    assertThat(Joist.run("diff", base, next).ok().lines())
        .containsExactly("changed\t2\tB\tvalue", "added\t4\td\t");
    Path keys = file("keys.csv", "key", "2", "5");
    assertThat(Joist.run("merge", base, keys, "--absent", "keep").ok().lines())
        .containsExactly("1\ta", "2\tb", "5\t", "30\tc");
    Joist.run("merge", base, file("wide.csv", "key,value,more", "2,B,x"), "--new-columns", "add")
        .fails(1, "'more'", "cannot gain");
    Joist.run(
            "merge",
            base,
            file("odd.csv", "key,value", "2,B", "3000000000,d"),
            "-o",
            folder.resolve("odd"))
        .fails(1, "odd.csv", "3000000000");
  }

  @Test
  void aDifferenceIsStatus3OnlyOnRequest() throws IOException {
    Object[] call = {
      "diff", file("a.csv", "k,v", "x,1"), file("b.csv", "v,k", "2,x"), "--key", "k"
    };
    assertThat(Joist.run(call).ok().lines())
        .containsExactly("change,v,k,changed_columns", "changed,2,x,v");
    assertThat(Joist.run(call, "--exit-code").status()).isEqualTo(3);
  }

  @Test
  void theLastChangeWinsAndAStaleOneLoses() throws IOException {
    Path base = file("base.csv", "k,v,seq", "a,old,5", "b,old,5", "c,old,");
    Path first =
        file("1.csv", "k,v,seq,op", "a,stale,4,D", "b,tenth,10,U", "c,first,1,U", "d,gone,1,I");
    Path second = file("2.csv", "op,k,v,seq", "U,b,ninth,9", "U,c,second,1", "D,d,,2");
    assertThat(
            Joist.run(
                    "merge",
                    base,
                    first,
                    second,
                    "--key",
                    "k",
                    "--order",
                    "seq",
                    "--delete-if",
                    "op = 'D'")
                .ok()
                .lines())
        .containsExactly("k,v,seq", "a,old,5", "b,tenth,10", "c,second,1");
  }

  @Test
  void whatWouldLoseRowsIsRefused() throws IOException {
    Path good = file("good.csv", "k,v", "a,1");
    Path twice = file("twice.csv", "k,v", "a,1", "a,2");
    Joist.run("diff", good, twice, "--key", "k").fails(1, "twice.csv", "'a' more than once");
    Joist.run("merge", twice, good, "--key", "k").fails(1, "twice.csv", "'a' more than once");
    Joist.run("merge", good, file("narrow.csv", "v", "1"), "--key", "k")
        .fails(2, "narrow.csv has no column 'k'");
    Joist.run("merge", good, file("keyless.jsonl", "{\"k\":\"b\"}", "{\"v\":1}"), "--key", "k")
        .fails(1, "keyless.jsonl", "line 2", "no field of the key");
  }

  @Test
  void aFileOfNoBytesHasNoRowsAndTheOthersColumns() throws IOException {
    Path rows = file("rows.csv", "k,v", "a,1");
    Path blank = Files.createFile(folder.resolve("blank.csv"));
    assertThat(Joist.run("diff", rows, blank, "--key", "k").ok().lines())
        .containsExactly("change,k,v,changed_columns", "removed,a,1,");
    assertThat(Joist.run("diff", blank, rows, "--key", "k").ok().lines())
        .containsExactly("change,k,v,changed_columns", "added,a,1,");
    assertThat(Joist.run("merge", rows, blank, "--key", "k").ok().lines())
        .containsExactly("k,v", "a,1");
    assertThat(
            Joist.run("merge", rows, blank, "--key", "k", "--order", "v", "--delete-if", "op = 'D'")
                .ok()
                .lines())
        .containsExactly("k,v", "a,1");
    Joist.run("merge", blank, rows, "--key", "k").fails(1, "blank.csv has no bytes");
  }
}
