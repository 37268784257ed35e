package dev.joist.hbase;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.joist.UsageException;
import org.junit.jupiter.api.Test;

class ScanSpecTest {
  @Test
  void aBoundMayBeTypedOrPercentEncoded() {
    RowRange rows = ScanSpec.parse("hbase://t?from=\u00e9+%C3%A9%26&to=\\xFF").rows();
    assertThat(rows.start).isEqualTo("\u00e9+\u00e9&".getBytes(UTF_8));
    assertThat(rows.stop).containsExactly(0xFF);
  }

  @Test
  void percentCodesThatAreNotUtf8AreRefusedRatherThanReadAsAnotherKey() {
    assertThatThrownBy(() -> ScanSpec.parse("hbase://t?from=%80"))
        .isInstanceOf(UsageException.class)
        .hasMessageContaining("\\xHH");
  }
}
