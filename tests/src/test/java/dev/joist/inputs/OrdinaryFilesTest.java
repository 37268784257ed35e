package dev.joist.inputs;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Named.named;

import dev.joist.testing.Joist;
import dev.joist.testing.Joist.Result;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** One table, as people and spreadsheets save it. */
class OrdinaryFilesTest extends InFolder {
  private static final String CLEAN = "id,city,amount\n10,Oslo,5\n9,Gen\u00e8ve,7.5\n11,Oslo,1\n";

  static Stream<Named<byte[]>> forms() {
    return Stream.of(
        form("a byte-order mark before a quote", "\ufeff" + CLEAN.replace("id", "\"id\"")),
        form("CRLF, and no final newline", CLEAN.strip().replace("\n", "\r\n")),
        form("empty rows", "\n" + CLEAN.replace("5\n", "5\n\n  \n") + ",,\n"),
        form("a title", "Sales in 2021\n\n" + CLEAN),
        form("names of groups above the header", "Where,,What\n" + CLEAN),
        form("a sep= line", "sep=;\n" + CLEAN.replace(',', ';')),
        form("a space after each separator", CLEAN.replace(",", ", ")),
        form("semicolons", CLEAN.replace(',', ';')),
        form("tabs", CLEAN.replace(',', '\t')),
        form("bars", CLEAN.replace(',', '|')),
        form("names in capitals, with spaces", CLEAN.replace("id,city,amount", " ID,City ,AMOUNT")),
        form("a separator at each line's end", CLEAN.replace("\n", ",\n")),
        named("UTF-16BE", CLEAN.getBytes(UTF_16)),
        named("UTF-16LE with tabs", ("\ufeff" + CLEAN.replace(',', '\t')).getBytes(UTF_16LE)));
  }

  private static Named<byte[]> form(String name, String text) {
    return named(name, text.getBytes(UTF_8));
  }

  private static List<String> rows(Result result) {
    return result.ok().lines().stream().skip(1).toList();
  }

  @ParameterizedTest
  @MethodSource("forms")
  void givesTheRowsOfTheCleanFile(byte[] content) throws IOException {
    Path input = file("SALES.CSV", content);
    Path lands = file("lands.csv", "city,land\nGen\u00e8ve,CH\n");
    assertThat(rows(Joist.run("sort", input, "--key", "id", "--select", "id,city,amount")))
        .containsExactly("9,Gen\u00e8ve,7.5", "10,Oslo,5", "11,Oslo,1");
    assertThat(rows(Joist.run("join", input, lands, "--on", "city", "--select", "id,land")))
        .containsExactly("9,CH");
    assertThat(rows(Joist.run("group", input, "--by", "city", "--agg", "sum(amount)")))
        .containsExactly("Gen\u00e8ve,7.5", "Oslo,6");
  }

  @Test
  void aKeyInAnotherEncodingNeverJustFailsToMatch() throws IOException {
    Path input = file("sales.csv", CLEAN.getBytes(Charset.forName("windows-1252")));
    Path lands = file("lands.csv", "city,land\nGen\u00e8ve,CH\n");
    Joist.run("join", input, lands, "--on", "city").fails(1, "sales.csv, line 3", "--encoding");
    assertThat(
            rows(
                Joist.run(
                    "join",
                    input,
                    lands,
                    "--on",
                    "city",
                    "--for",
                    1,
                    "--encoding",
                    "windows-1252")))
        .containsExactly("9,Gen\u00e8ve,7.5,CH");
  }

  @Test
  void rowsThatMayNotBeDataAreRefusedUntilTheCallSettlesThem() throws IOException {
    for (String content :
        List.of(
            CLEAN + "Total,,13.5\n,,\n",
            CLEAN.replace("amount\n", "amount\n,,EUR\n"),
            CLEAN.replace("11,", "\ufeffid,city,amount\n11,"))) {
      Path input = file("in.csv", content);
      Joist.run("group", input, "--by", "city", "--agg", "sum(amount)")
          .fails(1, "in.csv, line", "--suspect-rows skip");
      assertThat(Joist.run("cat", input, "--suspect-rows", "skip").ok().out()).isEqualTo(CLEAN);
      assertThat(rows(Joist.run("cat", input, "--suspect-rows", "keep"))).hasSize(4);
    }
    assertThat(
            Joist.run("cat", file("in.csv", CLEAN + "Total,,13.5\n"), "--where", "id != Total")
                .ok()
                .out())
        .isEqualTo(CLEAN);
    assertThat(rows(Joist.run("cat", file("in.csv", "word,n\nsum,1\ntotal,2\nzoo,3\n"))))
        .hasSize(3);
  }

  @Test
  void aCleanFileGetsNoNote() throws IOException {
    assertThat(Joist.run("sort", file("in.csv", CLEAN), "--key", "id").ok().err())
        .doesNotContain("note");
  }

  @Test
  void keysThatAreSpelledDifferentlyAreShownWithTheTypeThatMatchesThem() throws IOException {
    Path plain = file("plain.csv", "id,v\n7,a\n");
    assertThat(Joist.run("join", file("a.csv", "id,w\n007,b\n"), plain, "--on", "id").ok().err())
        .contains("'007'", "'7'", "id:int");
    Joist.run("join", file("b.csv", "id,w\n7.0,b\n"), plain, "--on", "id")
        .fails(1, "'7.0'", "'7'", "id:number");
    assertThat(
            Joist.run(
                    "join",
                    file("c.csv", "id,w\nab  ,b\n"),
                    file("d.csv", "id\nab\n"),
                    "--on",
                    "id")
                .ok()
                .err())
        .contains("'ab  '", "id:trimmed");
  }

  @Test
  void nullWordsNeverJoinWithoutAWord() throws IOException {
    Path nulls = file("nulls.csv", "id,v\n\\N,a\n");
    Path namibia = file("namibia.csv", "id,v\nNA,a\n");
    assertThat(Joist.run("join", nulls, nulls, "--on", "id").err()).contains("--null");
    assertThat(rows(Joist.run("join", nulls, nulls, "--on", "id", "--null", "\\N"))).isEmpty();
    Result joined = Joist.run("join", namibia, namibia, "--on", "id");
    assertThat(rows(joined)).containsExactly("NA,a,a");
    assertThat(joined.err()).doesNotContain("--null");
  }

  @Test
  void aColumnThatHoldsItsOwnPositionIsNoRepeatedHeader() throws IOException {
    Path numbers = file("in.csv", "2,b\n1,a\n");
    assertThat(Joist.run("sort", numbers, "--no-header", "--key", "1:text").ok().err())
        .doesNotContain("note");
  }
}
