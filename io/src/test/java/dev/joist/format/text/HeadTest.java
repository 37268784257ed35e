package dev.joist.format.text;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.joist.BadDataException;
import dev.joist.UsageException;
import dev.joist.format.text.TextOptions.Header;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HeadTest extends TextFixture {
  private static final String CLEAN = "[id, v] [1, a] [2, b]";

  @ParameterizedTest
  @ValueSource(
      strings = {
        "id,v\n1,a\n2,b",
        "id,v\r\n1,a\r\n2,b\r\n",
        "id,v\r1,a\r2,b\r",
        "\uFEFF\"id\",v\n1,a\n2,b\n",
        "\n\n,\nid,v\n\n1,a\n   \n , \n2,b\n,,,\n\n",
        " id ,\u00A0v\t\n1,a\n2,b\n",
        "id;v\n1;a\n2;b\n",
        "id\tv\n1\ta\n2\tb\n",
        "id|v\n1|a\n2|b\n",
        "\"id\";\"v\"\n\"1\";\"a\"\n\"2\";\"b\"\n;\n",
        "sep=;\nid;v\n1;a\n2;b\n",
        "\uFEFF\"sep=:\"\r\nid:v\r\n1:a\r\n2:b\r\n",
        "Report\nid,v\n1,a\n2,b\n",
        "Report,\nid,v\n1,a\n2,b\n",
        "\n\nReport,\n,\nid,v\n1,a\n2,b\n",
        "\"Report\",\"\"\n\"\",\"\"\nid,v\n1,a\n2,b\n",
        "Report;\n;\nid;v\n1;a\n2;b\n",
        "Report;\nid;v\n1;a\n2;b\n",
        "Report\n\nid;v\n1;a\n2;b\n",
        "Sales, by year, 2020\n\nid,v\n1,a\n2,b\n",
        "# Exported: today\n# Source: here\nid,v\n1,a\n2,b\n",
        "sep=;\nReport\n\nid;v\n1;a\n2;b\n"
      })
  void ordinaryFormsReadAsTheCleanFile(String text) throws IOException {
    assertThat(show(csv(text))).isEqualTo(CLEAN);
    assertThat(show(csv(text, referencing("ID", "other")))).isEqualTo(CLEAN);
  }

  @Test
  void notesSayWhatWasWorkedOut() throws IOException {
    assertThat(csv("Report\n\nid;v\n1;a\n").notes())
        .containsExactly("semicolons separate the fields", "2 lines above the header were skipped");
    assertThat(csv("id,v\n1,a\n").notes()).isEmpty();
    assertThat(csv("x\nid;v\n1;a\n", stating(';', 1)).notes()).isEmpty();
  }

  @Test
  void aRaggedFirstRowDoesNotTurnTheHeaderIntoATitle() throws IOException {
    assertThat(show(csv("id,v\n1,a,x\n2,b,y\n"))).isEqualTo("[id, v] <line 2> <line 3>");
    assertThat(show(csv("id,v\nx,a,x\ny,b,y\n"))).isEqualTo("[id, v] <line 2> <line 3>");
    assertThat(show(csv("id,v\n1\n2,b\n3,c\n"))).isEqualTo("[id, v] <line 2> [2, b] [3, c]");
    assertThat(show(csv("id\n1,a\n2,b\n"))).isEqualTo("[id] <line 2> <line 3>");
    assertThat(show(csv("id\nx\ny\n\nz,a\n"))).isEqualTo("[id] [x] [y] <line 5>");
    assertThat(show(csv("id\nx\ny\nz;a\n"))).isEqualTo("[id] [x] [y] [z;a]");
    assertThat(show(csv("id;v;w\n1;a\n2;b\n"))).isEqualTo("[id, v, w] <line 2> <line 3>");
    assertThat(show(csv("name\nSmith, J\nDoe, 1\n", referencing("name"))))
        .isEqualTo("[name] <line 2> <line 3>");
  }

  @Test
  void rowsThatLookLikeTitlesAreKept() throws IOException {
    assertThat(show(csv("id,\n1,a\n2,b\n"))).isEqualTo("[id, ] [1, a] [2, b]");
    assertThat(show(csv(",v\nx,a\ny,1\n"))).isEqualTo("[, v] [x, a] [y, 1]");
    assertThat(show(csv("#id,v\n\nx,a\ny,1\n"))).isEqualTo("[#id, v] [x, a] [y, 1]");
    assertThat(show(csv("id,v\nx,\n\ny,a\nz,1\n"))).isEqualTo("[id, v] [x, ] [y, a] [z, 1]");
    assertThat(show(csv("x,\n\ny,a\nz,1\n", NO_HEADER))).isEqualTo("[1, 2] [x, ] [y, a] [z, 1]");
  }

  @Test
  void aDoubtfulTitleIsSettledByANameOrBySkipLines() throws IOException {
    String text = "People,\nname,town\nAda,Bath\n";
    assertThatThrownBy(() -> csv(text))
        .isInstanceOf(BadDataException.class)
        .hasMessageContainingAll("input0, line 1", "withSkipLines");
    assertThat(show(csv(text, referencing("town")))).isEqualTo("[name, town] [Ada, Bath]");
    assertThat(show(csv(text, stating(null, 1)))).isEqualTo("[name, town] [Ada, Bath]");
    assertThat(show(csv(text, stating(null, 0)))).isEqualTo("[People, ] [name, town] [Ada, Bath]");
  }

  @Test
  void aDoubtfulDelimiterIsSettledByANameOrByTheOption() throws IOException {
    String text = "item;price, EUR\ntea;1,5\n";
    assertThatThrownBy(() -> csv(text)).hasMessageContainingAll("semicolons", "withDelimiter");
    assertThatThrownBy(() -> csv("1,5;2,5\n", NO_HEADER)).hasMessageContaining("withDelimiter");
    assertThatThrownBy(() -> csv("tags\na;b\nc;d\n")).hasMessageContaining("withDelimiter");
    assertThat(show(csv(text, referencing("item")))).isEqualTo("[item, price, EUR] [tea, 1,5]");
    assertThat(show(csv(text, stating(',', null)))).isEqualTo("[item;price, EUR] [tea;1, 5]");
  }

  @Test
  void otherDelimitersInsideValuesAreLeftAlone() throws IOException {
    assertThat(show(csv("id,tags\nx,a|b\ny,1|2\n"))).isEqualTo("[id, tags] [x, a|b] [y, 1|2]");
    assertThat(show(csv("tags\na;b\nc;d\n", referencing("tags")))).isEqualTo("[tags] [a;b] [c;d]");
    assertThat(show(csv("a;b\n1,5;2,5\n3,5;4,5\n"))).isEqualTo("[a, b] [1,5, 2,5] [3,5, 4,5]");
    assertThat(rows(open("Smith, J\nDoe, J\n", TextFormat.TSV, NO_HEADER)).get(0))
        .containsExactly("Smith, J");
  }

  @Test
  void columnsAreNamedByTheHeaderTheCallOrTheirPlace() throws IOException {
    String text = "1;a\n2;b\n";
    assertThat(show(csv(text, NO_HEADER))).isEqualTo("[1, 2] [1, a] [2, b]");
    assertThat(show(csv(text, named(Header.UNSTATED, "id", "v")))).isEqualTo(CLEAN);
    assertThat(show(csv("x;y\n" + text, named(Header.PRESENT, "id", "v")))).isEqualTo(CLEAN);
    assertThatThrownBy(() -> csv("x,y,z\n", named(Header.PRESENT, "id", "v")))
        .isInstanceOf(UsageException.class)
        .hasMessageContaining("withColumns names 2");
  }

  @Test
  void emptyAndHeaderOnlyFilesHaveNoRows() throws IOException {
    for (String empty : new String[] {"", "\n\n", "\uFEFF", ",,\n"}) {
      assertThat(show(csv(empty))).as(empty).isEqualTo("[]");
    }
    assertThat(show(csv("", named(Header.ABSENT, "id")))).isEqualTo("[id]");
    assertThat(show(csv("id,v"))).isEqualTo("[id, v]");
    assertThat(show(csv("id;v\r\n"))).isEqualTo("[id, v]");
  }

  @Test
  void aBadHeaderIsRefused() {
    assertThatThrownBy(() -> csv("\nid,\"v\n1,a\n"))
        .hasMessageContainingAll("line 2", "not closed");
    assertThatThrownBy(() -> csv("\"id\"x,v\n1,a\n")).hasMessageContaining("closing quote");
    assertThatThrownBy(() -> csv("c,".repeat(100_000) + "c\n"))
        .hasMessageContaining("100001 columns are more than the limit");
  }

  @Test
  void badOptionsAreWrongCalls() {
    for (char delimiter : new char[] {'"', '\n', '§', 'Ĭ'}) {
      assertThatThrownBy(() -> stating(delimiter, null)).isInstanceOf(UsageException.class);
    }
    for (String layout : new String[] {"", "a", "a:0-2", "a:3-2", "a:1-2,a:3-4", "line:1-2"}) {
      assertThatThrownBy(() -> laidOut(layout)).isInstanceOf(UsageException.class);
    }
    assertThatThrownBy(() -> stating(null, -1)).isInstanceOf(UsageException.class);
    assertThatThrownBy(() -> encoded("no such")).isInstanceOf(UsageException.class);
    assertThatThrownBy(() -> open("a", TextFormat.FIXED, DEFAULT))
        .hasMessageContaining("withLayout");
  }
}
