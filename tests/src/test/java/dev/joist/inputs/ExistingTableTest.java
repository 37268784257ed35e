package dev.joist.inputs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.joist.testing.Duck;
import dev.joist.testing.Joist;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A table that is written night after night keeps its folders, its types and its values. */
class ExistingTableTest extends InFolder {
  /** Writes rows into the table {@code t}, which is partitioned by {@code k}. */
  private Joist.Result night(String csv, Object... options) throws IOException {
    return Joist.run("convert", file("night.csv", csv), List.of(options), into());
  }

  private List<?> into() {
    return List.of("--partition-by", "k", "-o", path("t"), "--overwrite-partitions");
  }

  private List<String> rows() {
    return Joist.run("sort", path("t"), "--key", "id", "--format", "csv").ok().lines();
  }

  @Test
  void aNumberGoesToTheFolderThatSpellsItOtherwise() throws IOException {
    file("t/k=05/data.csv", "id,v\n1,10\n");
    night("id,v,k\n2,20,5\n").fails(2, "k=05", "--types");
    night("id,v,k\n2,20,5\n", "--types", "k:int").ok();
    assertThat(rows()).containsExactly("id,v,k", "2,20,05");
    night("id,v,k\n3,30,5\n", "--types", "k:text").ok();
    assertThat(rows()).containsExactly("id,v,k", "2,20,05", "3,30,5");
    night("id,v,k\n4,40,5\n", "--types", "k:int").fails(2, "05 and as 5");
  }

  @Test
  void oneJobDoesNotSpellANumberTwice() throws IOException {
    night("id,k\n1,5\n2,05\n").fails(2, "k=05 and k=5", "--types");
    assertThat(path("t")).doesNotExist();
    night("id,k\n1,5\n2,05\n", "--types", "k:text").ok();
    assertThat(rows()).containsExactly("id,k", "1,5", "2,05");
  }

  @Test
  void timestampsAreMatchedByValueAndWrittenAsSparkDoes() throws IOException {
    file("t/k=2024-05-01 10%3A00%3A00/data.csv", "id,v\n1,10\n");
    file("t/k=2024-05-01T11%3A00%3A00/data.csv", "id,v\n2,20\n");
    night("id,v,k\n3,30,2024-05-01T10:00:00\n").ok();
    night(
            "id,v,k\n4,40,2024-05-01 11:00:00\n5,50,2024-05-01T12:00:00.50\n6,60,2024-05-01T13:00\n",
            "--types",
            "k:timestamp")
        .ok();
    assertThat(rows())
        .containsExactly(
            "id,v,k",
            "3,30,2024-05-01 10:00:00",
            "4,40,2024-05-01T11:00:00",
            "5,50,2024-05-01 12:00:00.5",
            "6,60,2024-05-01 13:00:00");
  }

  @Test
  void instantsComeBackFromTheirFolders() throws IOException {
    night("id,k\n1,2024-05-01T10:00:00Z\n", "--format", "parquet").ok();
    night("id,k\n2,2024-05-01T12:00:00+02:00\n").ok();
    assertThat(rows()).containsExactly("id,k", "2,2024-05-01T10:00:00Z");
  }

  @Test
  void aColumnThatStartsWithAnUnderscoreKeepsItsName() throws IOException {
    List<?> convert =
        List.of("convert", file("in.csv", "id,_y\n1,7\n"), "--partition-by", "_y", "-o");
    Joist.run(convert, path("t")).ok();
    assertThat(path("t/_y=7")).isDirectory();
    file("old/%5Fy=6/data.csv", "id\n2\n");
    Joist.run(convert, path("old"), "--overwrite-partitions").ok();
    assertThat(path("old/%5Fy=7")).isDirectory();
  }

  @Test
  void theTablesTypesTakeAValueOnlyIfNothingIsLost() throws IOException {
    night("id,zip,price,at,k\n1,94105,1.50,2024-05-01T10:00:00,a\n", "--format", "parquet").ok();
    String header = "id,zip,price,at,k\n";
    night(header + "2,02134,1.50,2024-05-01,b\n").fails(1, "'02134'", "--types");
    night(header + "2,+4712,1.50,2024-05-01,b\n").fails(1, "'+4712'", "--types");
    night(header + "2,0,1.505,2024-05-01,b\n").fails(1, "'1.505'");
    night(header + "2,02134,0.5,2024-05-01 11:00,b\n", "--types", "zip:bigint").ok();
    assertThat(rows()).endsWith("2,2134,0.50,2024-05-01T11:00:00,b");
  }

  @Test
  void typedRowsGoIntoATableOfTextAndTextIntoOneOfTypedRows() throws IOException {
    Joist.run("convert", file("b.csv", "id,v,k\n2,x,b\n3,,b\n"), "-o", path("b.parquet")).ok();
    night("id,v,k\n1,\"\",a\n").ok();
    Joist.run("convert", path("b.parquet"), into()).ok();
    assertThat(rows()).containsExactly("id,v,k", "1,,a", "2,x,b", "3,,b");

    Joist.run("convert", path("b.parquet"), "--format=csv", into().subList(0, 4), "--overwrite")
        .ok();
    night("id,v,k\n1,\"\",a\n4,NA,a\n", "--null", "NA").ok();
    assertThat(rows()).containsExactly("id,v,k", "1,,a", "2,x,b", "3,,b", "4,,a");
  }

  @ParameterizedTest
  @ValueSource(strings = {"--output-dialect=hive", "--output-null=NULL"})
  void laterNightsTakeTheTablesDialect(String option) throws IOException {
    night("id,v,k\n1,x,a\n", option).ok();
    night("id,v,k\n2,,b\n").ok();
    assertThat(rows()).containsExactly("id,v,k", "1,x,a", "2,,b");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"--format=csv", "--format=parquet", "--format=avro", "--no-output-header"})
  void aTableGainsColumnsOnlyWhenAsked(String option) throws IOException {
    night("id,v,k\n1,x,a\n2,y,c\n", option).ok();
    String wider = "tier,id,v,k\n7,3,z,b\n";
    night(wider).fails(2, "--new-columns");
    night(wider, "--new-columns=drop").ok();
    assertThat(rows()).containsExactly("id,v,k", "1,x,a", "2,y,c", "3,z,b");
    night(wider, "--new-columns=add").ok();
    night("id,v,k\n4,w,d\n").fails(2, "tier");
    night("id,v,k,note,tier\n4,w,d,n,8\n", "--new-columns=add").ok();
    assertThat(rows())
        .containsExactly("id,v,tier,note,k", "1,x,,,a", "2,y,,,c", "3,z,7,,b", "4,w,8,n,d");
    assertThat(Joist.run("cat", path("t"), "--where=k = a", "--select=id,tier").ok().lines())
        .containsExactly("id,tier", "1,");
    Joist.run("verify", path("t")).ok();
  }

  @Test
  void aFilesEmptyStringIsKeptAndNoneIsWrittenAsNull() throws Exception {
    file("t/k=/.keep", "");
    file("t/k=a/.keep", "");
    try (Duck duck = new Duck()) {
      duck.run("copy (select 1 as id, '' as k) to '%s'", path("t/k=/data_0.parquet"));
      duck.run("copy (select 2 as id, 'a' as k) to '%s'", path("t/k=a/data_0.parquet"));
    }
    assertThat(Joist.run("cat", path("t"), "--filter", "k = ''").ok().lines())
        .containsExactly("id,k", "1,\"\"");
    List<?> convert = List.of("convert", path("t"), "--partition-by", "k", "-o", path("u"));
    Joist.run(convert).fails(1, "empty string", "nullif");
    Joist.run(convert, "--add", "k = nullif(k, '')").ok();
    assertThat(path("u/k=__HIVE_DEFAULT_PARTITION__")).isDirectory();
  }

  @ParameterizedTest
  @ValueSource(strings = {"g,x\na,1\na,2\n", "g,x\na,1\na,1\na,2\n", "g,x\na,3\n"})
  void quotientsAreDoublesWhateverTheirValues(String csv) throws Exception {
    Joist.run(
            "group",
            file("in.csv", csv),
            "--by=g",
            "--add=r = round(x / 3, 2) * 2",
            "--add=e = epoch(date '2024-05-01')",
            "--agg=avg(x), median(x), sum(r), max(r), min(e), sum(x)",
            "-o",
            path("out.parquet"))
        .ok();
    try (Duck duck = new Duck()) {
      assertThat(duck.query("select typeof(columns(*)) from '%s'", path("out.parquet")))
          .containsExactly(
              List.of("VARCHAR", "DOUBLE", "DOUBLE", "DOUBLE", "DOUBLE", "DOUBLE", "BIGINT"));
    }
  }

  @Test
  void aQuotientFitsTheDoublesOfEarlierNights() throws IOException {
    night("id,k\n3,a\n", "--add=r = id / 3", "--format=parquet").ok();
    night("id,k\n4,b\n", "--add=r = id / 3").ok();
    assertThat(rows()).containsExactly("id,r,k", "3,1.0,a", "4,1.3333333333333333,b");
  }

  @ParameterizedTest
  @ValueSource(strings = {"sort", "bucket"})
  void aDatasetMayHaveAQuotientForItsKey(String command) throws IOException {
    List<?> call = List.of(command, file("in.csv", "id,n\n2,3\n1,3\n"), "--add=r = id / n");
    Joist.run(call, "--key=r", "--format=parquet", "-o", path("t")).ok();
    Joist.run("verify", path("t")).ok();
    assertThat(Joist.run("get", path("t"), "0.3333333333333333").ok().out()).contains("1,3,");
  }

  @ParameterizedTest
  @ValueSource(strings = {"csv", "jsonl"})
  void statedTypesHoldForComputedColumns(String format) throws IOException {
    Joist.run("convert", file("x.csv", "g,x\na,1\na,1\na,2\n"), "-o", path("in." + format)).ok();
    List<?> group = List.of("group", path("in." + format), "--by=g", "--agg=m = avg(x), sum(x)");
    Joist.run(group, "--types=m:decimal(9,2),sum_x:double", "-o", path("out.parquet")).ok();
    assertThat(Joist.run("cat", path("out.parquet")).ok().lines()).endsWith("a,1.33,4.0");
    Joist.run("sort", path("x.csv"), "--key=x", "--types=y:int").fails(2, "no column 'y'");
  }

  @ParameterizedTest
  @ValueSource(strings = {"0", "1.5", "123456.00000000000000000001"})
  void aProductOfMoreThan38DigitsHasOneTypeWhateverItsValues(String value) throws IOException {
    Path out = path("out.parquet");
    Joist.run(
            "convert",
            file("in.csv", "x\n" + value + "\n"),
            "--types=x:decimal(30,20)",
            "--add=p = x * x",
            "--add=q = p + 1",
            "-o",
            out)
        .ok();
    assertThat(Joist.run("inspect", out).ok().out()).contains("decimal(60,40)", "decimal(61,40)");
    assertThat(new BigDecimal(Joist.run("cat", out, "--select=p").ok().lines().get(1)))
        .isEqualByComparingTo(new BigDecimal(value).pow(2));
  }
}
