package dev.joist.hbase;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ByteTextTest {
  @Test
  void plainTextStandsForItself() {
    for (String text :
        List.of("", "Zürich 東京 🛫", "a\tb\r\n", "\\N", "C:\\x41\\new", "\\xC3\\xA9", "\\x0")) {
      assertThat(ByteText.text(text.getBytes(UTF_8))).isEqualTo(text);
      assertThat(ByteText.bytes(text)).isEqualTo(text.getBytes(UTF_8));
    }
  }

  @ParameterizedTest
  @CsvSource({
    "0000002A,\\x00\\x00\\x00*",
    "FFFF,\\xFF\\xFF",
    "C3A901,\\xC3\\xA9\\x01",
    "5C784646,\\x5CxFF",
    "EDA080,\\xED\\xA0\\x80",
    "61C3,a\\xC3"
  })
  void otherBytesAreEscapedAsInHBasesShell(String hex, String text) {
    byte[] bytes = HexFormat.of().parseHex(hex);
    assertThat(ByteText.text(bytes)).isEqualTo(text);
    assertThat(ByteText.bytes(text)).isEqualTo(bytes);
    assertThat(org.apache.hadoop.hbase.util.Bytes.toBytesBinary(text)).isEqualTo(bytes);
  }

  @Test
  void anyBytesComeBackFromTheirText() {
    List<String> pieces =
        List.of(
            "\\", "x", "\\x", "5C", "00", "FF", "41", "\0", "\n", "\u00C3", "\u00A9", "\u00FF",
            "a");
    Random random = new Random(1);
    for (int round = 0; round < 100_000; round++) {
      byte[] bytes =
          random
              .ints(random.nextInt(7), 0, pieces.size())
              .mapToObj(pieces::get)
              .collect(joining())
              .getBytes(ISO_8859_1);
      assertThat(ByteText.bytes(ByteText.text(bytes))).isEqualTo(bytes);
    }
  }
}
