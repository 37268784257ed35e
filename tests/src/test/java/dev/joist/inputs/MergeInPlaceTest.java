package dev.joist.inputs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.joist.testing.Joist;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A merge that replaces the partition folders of its own base. */
class MergeInPlaceTest extends InFolder {
  private static final List<String> BASE =
      List.of("id,v,day", "1,10,mon", "2,20,tue", "3,30,wed", "4,40,wed");

  private void table(String format) throws IOException {
    Joist.run(
            "convert",
            file("base.csv", String.join("\n", BASE) + "\n"),
            List.of("--format", format, "--partition-by", "day", "-o", path("t")))
        .ok();
  }

  private Joist.Result merge(String changes, Object... options) throws IOException {
    return Joist.run(
        List.of("merge", path("t"), file("changes.csv", "id,v,day,op\n" + changes)),
        List.of("--key=id", "--delete-if=op = 'D'", "--partition-by=day", "--overwrite-partitions"),
        List.of("-o", path("t")),
        List.of(options));
  }

  private List<String> rows() {
    return Joist.run("sort", path("t"), "--key=id", "--format=csv").ok().lines();
  }

  @ParameterizedTest
  @ValueSource(strings = {"csv", "parquet", "mapfile"})
  void foldersThatItEmptiesGo(String format) throws IOException {
    table(format);
    merge("1,10,mon,D\n2,21,thu,U\n").ok();
    assertThat(rows()).containsExactly("id,v,day", "2,21,thu", "3,30,wed", "4,40,wed");
    assertThat(path("t/day=mon")).doesNotExist();
  }

  @ParameterizedTest
  @ValueSource(strings = {"--where=day = mon", "--filter=day = 'mon'"})
  void foldersThatItDidNotReadStay(String monday) throws IOException {
    table("parquet");
    merge("5,50,tue,U\n", "--for=1", monday).fails(1, "day=tue");
    merge("2,20,tue,D\n", "--for=1", monday).fails(1, "day=tue");
    assertThat(rows()).isEqualTo(BASE);
    merge("1,11,thu,U\n", "--for=1", monday).ok();
    assertThat(rows()).containsExactly("id,v,day", "1,11,thu", "2,20,tue", "3,30,wed", "4,40,wed");
  }

  @Test
  void aBaseWithNoFolderLeftRemovesNone() throws IOException {
    table("csv");
    merge("5,50,fri,U\n", "--for=1", "--where=day = fri").ok();
    assertThat(rows()).startsWith(BASE.toArray(String[]::new)).endsWith("5,50,fri");
  }

  @Test
  void aFolderIsNotReplacedBySomeOfItsRows() throws IOException {
    table("csv");
    merge("5,50,fri,U\n", "--for=1", "--where=v > 30").fails(1, "day=wed");
    merge("5,50,fri,U\n", "--filter=day = 'fri'").fails(2, "whole result");
    merge("5,50,fri,U\n", "--limit=1").fails(2, "whole result");
    assertThat(rows()).isEqualTo(BASE);
  }

  @Test
  void aLeadingZeroIsNotLost() throws IOException {
    table("parquet");
    merge("1,02134,mon,U\n").fails(1, "'02134'", "--types");
    merge("1,02134,mon,U\n", "--types=v:bigint").ok();
    assertThat(rows()).contains("1,2134,mon");
  }
}
