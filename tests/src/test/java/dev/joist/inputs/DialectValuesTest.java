package dev.joist.inputs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.joist.testing.Joist;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each dialect spells typed values as its program does. */
class DialectValuesTest {
  private static final String COLUMNS = "id,t,b,l,m,ok";
  private static final String TYPES =
      "id:int,t:timestamp,b:bytes,l:list<int>,m:map<string,int>,ok:boolean";
  private static final String JSON =
      "{'id':1,'t':'2024-05-01T20:00:00','b':'686921','l':[1,2],'m':{'a':1},'ok':true}\n"
          .replace('\'', '"');

  /** As Hive's own SerDe writes that row. */
  private static final String HIVE =
      String.join("\1", "1", "2024-05-01 20:00:00", "aGkh", "1\0022", "a\0031", "true\n");

  @TempDir Path folder;

  private Joist.Result write(String json, String types, String dialect) throws IOException {
    return Joist.run(
        "convert",
        Files.writeString(folder.resolve("in.jsonl"), json),
        "--types",
        types,
        "--format",
        "csv",
        "--output-dialect",
        dialect);
  }

  private String read(String text, String columns, String types, String dialect)
      throws IOException {
    return Joist.run(
            "convert",
            Files.writeString(folder.resolve("text"), text),
            "--dialect",
            dialect,
            "--columns",
            columns,
            "--types",
            types,
            "--format",
            "jsonl")
        .ok()
        .out();
  }

  @Test
  void aRowIsSpelledBothWays() throws IOException {
    Map<String, String> texts =
        Map.of(
            "hive", HIVE,
            "postgres", "1\t2024-05-01 20:00:00\t\\\\x686921\t{1,2}\t{\"a\":1}\tt\n",
            "mysql", "1\t2024-05-01 20:00:00\thi!\t[1,2]\t{\"a\":1}\t1\n");
    for (Map.Entry<String, String> text : texts.entrySet()) {
      assertThat(write(JSON, TYPES, text.getKey()).ok().out()).isEqualTo(text.getValue());
      assertThat(read(text.getValue(), COLUMNS, TYPES, text.getKey())).isEqualTo(JSON);
    }
  }

  @Test
  void hivesOwnFileIsThatRow() {
    assertThat(Joist.data("engines/hive.text")).hasContent(HIVE);
  }

  @Test
  void hiveGivesEachLevelItsSeparator() throws IOException {
    String json = "{'v':{'a':[{'x':1,'y':null},{'x':2,'y':'z'}],'b':[]}}\n".replace('\'', '"');
    String type = "v:map<string,list<struct<x:int,y:string>>>";
    String text = "a\0031\5\\N\0042\5z\2b\3\n";
    assertThat(write(json, type, "hive").ok().out()).isEqualTo(text);
    assertThat(read(text, "v", type, "hive")).isEqualTo(json);
  }

  @Test
  void whatADialectCannotSpellIsAnError() throws IOException {
    write(JSON, TYPES, "spark").fails(2, "column 'b'", "--types");
    write("{\"v\":[\"\"]}", "v:list<string>", "hive").fails(1, "column 'v'", "cannot hold");
    write("{\"v\":[\"a\\u0002\"]}", "v:list<string>", "hive").fails(1, "cannot hold");
    write("{\"v\":\"NaN\"}", "v:double", "mysql").fails(1, "cannot hold");
    write("{\"v\":\"01:02:03.000000001\"}", "v:time(9)", "postgres").fails(1, "cannot hold");
  }

  @Test
  void aJoinSpellsItsColumnsToo() throws IOException {
    Path left = Files.writeString(folder.resolve("l.csv"), "id,b\n1,686921\n");
    Path right = Files.writeString(folder.resolve("r.csv"), "id,ok\n1,true\n");
    assertThat(
            Joist.run(
                    "join",
                    left,
                    right,
                    "--on",
                    "id",
                    "--types",
                    "b:bytes,ok:boolean",
                    "--output-dialect",
                    "mysql")
                .ok()
                .out())
        .isEqualTo("1\thi!\t1\n");
  }

  @Test
  void aTableRemembersWhoseSpellingItHas() throws IOException {
    Path rows =
        Files.writeString(folder.resolve("rows.csv"), "id,b,day\n1,d34db33f,mon\n2,69b71d,tue\n");
    for (String layout :
        List.of(
            "sort --key id --format csv",
            "sort --key id --format seq",
            "convert --partition-by day")) {
      Path table = folder.resolve(layout.replace(' ', '_'));
      Path again = folder.resolve(layout.replace(' ', '+'));
      Joist.run(
              layout.split(" "),
              rows,
              "--types",
              "b:bytes",
              "--output-dialect",
              "hive",
              "-o",
              table)
          .ok();
      Joist.run("sort", table, "--key", "day", "--format", "csv", "-o", again).ok();
      for (Path read : List.of(table, again)) {
        // The second value's Base64, abcd, is also hex.
        assertThat(Joist.run("cat", read, "--types", "b:bytes", "--select", "b").ok().lines())
            .as(layout)
            .endsWith("d34db33f", "69b71d");
      }
    }
  }
}
