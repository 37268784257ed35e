package dev.joist.format.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.joist.BadDataException;
import dev.joist.Limits;
import dev.joist.codec.Codec;
import dev.joist.format.BadRowException;
import dev.joist.format.RowReader;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ReadingTest extends TextFixture {
  private TextFile csv(byte[] bytes, String encoding) throws IOException {
    return open(bytes, TextFormat.CSV, Codec.NONE, encoded(encoding));
  }

  @Test
  void badRowsNameTheirPhysicalLineAndCanBeReadPast() throws IOException {
    assertThat(show(csv("id,v\r\n1,\"a\r\nb\rc\"\n\n2\n3,c,d\n4,\"x\"y\n5,e")))
        .isEqualTo("[id, v] [1, a\r\nb\rc] <line 6> <line 7> <line 8> [5, e]");
    assertThatThrownBy(() -> rows(csv("id,v\n1,a\n2,b,c\n")))
        .isInstanceOfSatisfying(
            BadRowException.class, bad -> assertThat(bad.row()).asString().isEqualTo("2,b,c"))
        .hasMessageContainingAll("input1, line 3", "expected 2 fields but found 3");
  }

  @Test
  void anUnclosedQuoteEndsTheReading() {
    assertThatThrownBy(() -> rows(csv("id,v\n1,a\n2,\"b\n3,c\n")))
        .isExactlyInstanceOf(BadDataException.class)
        .hasMessageContainingAll("line 3", "not closed");
  }

  @Test
  void aFieldThatDoesNotStartWithAQuoteIsLiteral() throws IOException {
    assertThat(show(open("a\tb\n5\" nail\t\"x\ty\"\n", TextFormat.TSV, DEFAULT)))
        .isEqualTo("[a, b] [5\" nail, x\ty]");
  }

  @Test
  void anEmptyValueInQuotesMakesARow() throws IOException {
    assertThat(show(csv("id\n1\n\n\"\"\n2\n"))).isEqualTo("[id] [1] [] [2]");
    assertThat(show(csv("a,b\n,\n\"\",\n"))).isEqualTo("[a, b] [, ]");
  }

  @Test
  void linesKeyValuesAndLayoutsHaveTheirOwnColumns() throws IOException {
    assertThat(show(open("\uFEFF\"a\r\n\nb ", TextFormat.LINES, DEFAULT)))
        .isEqualTo("[line] [\"a] [] [b ]");
    assertThat(show(open("x\na\tb\tc\n\nd\n\t\n", TextFormat.KV, stating(null, 1))))
        .isEqualTo("[key, value] [a, b\tc] [d, ] [, ]");
    assertThat(show(open("ab  12\n  \né    7\nc\n", TextFormat.FIXED, laidOut("k:1-3, n:4-6"))))
        .isEqualTo("[k, n, line] [ab, 12, ab  12] [é, 7, é    7] [c, , c]");
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE", "UTF-32LE", "UTF-32BE"})
  void aByteOrderMarkNamesTheEncoding(String charset) throws IOException {
    byte[] text = "\uFEFFid,é\r\n1,😀\r\n".getBytes(charset);
    assertThat(show(csv(text, "UTF-8"))).isEqualTo("[id, é] [1, 😀]");
    assertThat(
            show(open(compress(Codec.GZIP, text), TextFormat.CSV, Codec.GZIP, encoded("cp1252"))))
        .isEqualTo("[id, é] [1, 😀]");
  }

  @Test
  void invalidTextIsABadRowThatNamesTheOption() throws IOException {
    byte[] text = "id,v\n1,\u0080é\n2,\"\u0081\"\n3,c\n".getBytes(ISO_8859_1);
    assertThat(show(csv(text, "UTF-8"))).isEqualTo("[id, v] <line 2> <line 3> [3, c]");
    assertThat(show(csv(text, "windows-1252"))).isEqualTo("[id, v] [1, €é] <line 3> [3, c]");
    assertThat(rows(csv(text, "bytes"))).hasSize(3);
    assertThatThrownBy(() -> rows(csv(text, "UTF-8"))).hasMessageContaining("withEncoding");
  }

  @Test
  void aHeaderInAnotherEncodingNamesTheOption() throws IOException {
    byte[] unmarked = "id,v\n1,a\n".getBytes(UTF_16LE);
    assertThatThrownBy(() -> csv(unmarked, "UTF-8"))
        .hasMessageContainingAll("line 1", "withEncoding");
    assertThatThrownBy(() -> csv("é,v\n".getBytes(ISO_8859_1), "UTF-8"))
        .hasMessageContainingAll("line 1", "withEncoding");
    assertThat(show(csv(unmarked, "UTF-16LE"))).isEqualTo("[id, v] [1, a]");
  }

  @Test
  void aCutFileIsAnErrorThatNamesIt() throws IOException {
    byte[] gzip = compress(Codec.GZIP, "id,v\n1,a\n".repeat(30_000).getBytes(UTF_8));
    byte[] cut = Arrays.copyOf(gzip, gzip.length - 9);
    assertThatThrownBy(() -> rows(open(cut, TextFormat.CSV, Codec.GZIP, DEFAULT)))
        .isExactlyInstanceOf(BadDataException.class)
        .hasMessageContaining("input0 is cut short");
    assertThatThrownBy(() -> open(new byte[250], TextFormat.TERA, Codec.NONE, DEFAULT))
        .hasMessageContaining("input1, offset 200: the last record has 50");
    byte[] tera = compress(Codec.GZIP, new byte[250]);
    assertThatThrownBy(() -> rows(open(tera, TextFormat.TERA, Codec.GZIP, DEFAULT)))
        .hasMessageContaining("input2, offset 200: the last record has 50");
  }

  private static byte[] withLongRun(String before, int length, String after) {
    byte[] text = Arrays.copyOf(before.getBytes(UTF_8), before.length() + length + after.length());
    Arrays.fill(text, before.length(), text.length, (byte) 'x');
    System.arraycopy(after.getBytes(UTF_8), 0, text, before.length() + length, after.length());
    return text;
  }

  @Test
  void aRecordOf64MegabytesIsRead() throws IOException {
    try (RowReader reader =
        reader(csv(withLongRun("id,v\n1,\"", 64 << 20, "\"\n2,b\n"), "UTF-8"))) {
      assertThat(reader.next()).isTrue();
      assertThat(reader.row().text(1).length()).isEqualTo(64 << 20);
      assertThat(reader.next()).isTrue();
      assertThat(values(reader, 2)).containsExactly("2", "b");
    }
  }

  @Test
  void theBufferShrinksAfterALongRecord() throws IOException {
    byte[] text = withLongRun("", 3 << 20, "\n" + "short line\n".repeat(200_000));
    Window window = new Window("f", new ByteArrayInputStream(text), () -> Long.MAX_VALUE, () -> 0);
    window.scan(new LineRow.Whole());
    assertThat(window.array.length).isGreaterThan(3 << 20);
    window.skip(text.length - 10);
    assertThat(window.array.length).isLessThan(1 << 20);
  }

  @Test
  void aRecordPastTheLimitIsRefused() {
    byte[] text = withLongRun("id,v\n1,\"", Limits.RECORD_BYTES + 100, "\n");
    assertThatThrownBy(() -> rows(csv(text, "UTF-8")))
        .hasMessageContainingAll("line 2", "not closed within 80 MB");
    assertThatThrownBy(
            () -> rows(open(folder.resolve("input0"), TextFormat.KV, Codec.NONE, DEFAULT)))
        .hasMessageContainingAll("line 2", "longer than 80 MB");
  }
}
