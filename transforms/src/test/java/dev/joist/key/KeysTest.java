package dev.joist.key;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.joist.BadDataException;
import dev.joist.Limits;
import dev.joist.core.bytes.ByteSink;
import dev.joist.core.key.DateParser;
import dev.joist.core.key.KeyEncodingTest;
import dev.joist.core.key.ValueParser;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;
import org.apache.beam.sdk.coders.RowCoder;
import org.apache.beam.sdk.schemas.Schema;
import org.apache.beam.sdk.schemas.Schema.FieldType;
import org.apache.beam.sdk.schemas.logicaltypes.SqlTypes;
import org.apache.beam.sdk.schemas.logicaltypes.VariableString;
import org.apache.beam.sdk.util.SerializableUtils;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.Row;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class KeysTest {
  @Test
  void eachTypeOrdersItsValuesWithNullLastInBothDirections() {
    assertOrder(Keys.text(), "", "\0", "Z", "a", "\uFFFD", "\uD83D\uDE00");
    assertOrder(Keys.bytes(), new byte[0], new byte[] {0}, new byte[] {127}, new byte[] {-128});
    assertOrder(Keys.untyped(), "-1", "007", "7", "10", "", "apple");
    assertOrder(Keys.bool(), false, true);
    assertOrder(Keys.int32(), -5, 0, 3, 200);
    assertOrder(Keys.int64(), Long.MIN_VALUE, -1L, Long.MAX_VALUE);
    assertOrder(Keys.decimal(), new BigDecimal("-0.1"), new BigDecimal("0.09"), BigDecimal.ONE);
    assertOrder(Keys.float64(), -1.0, 0.0, Double.NaN);
    assertThat(encode(Keys.float64(), -0.0)).isEqualTo(encode(Keys.float64(), 0.0));
    assertOrder(Keys.date(), LocalDate.MIN, LocalDate.EPOCH, LocalDate.MAX);
    assertOrder(Keys.dateTime(), LocalDateTime.MIN, LocalDateTime.MAX);
    assertOrder(
        Keys.instant(), Instant.MIN, Instant.EPOCH.minusNanos(1), Instant.EPOCH, Instant.MAX);
  }

  @Test
  void typedKeysHaveTheBytesOfParsedText() {
    assertThat(encode(Keys.int32(), 7)).isEqualTo(KeyEncodingTest.parse(ValueParser.INT, "007"));
    assertThat(encode(Keys.decimal(), new BigDecimal("7.00"))).isEqualTo(encode(Keys.int64(), 7L));
    assertThat(encode(Keys.instant(), Instant.parse("1969-07-20T20:17:40.5Z")))
        .isEqualTo(KeyEncodingTest.parse(DateParser.iso(), "1969-07-20T20:17:40.5"));
    assertThat(encode(Keys.date(), LocalDate.EPOCH))
        .isEqualTo(encode(Keys.instant(), Instant.EPOCH));
  }

  @Test
  void aCompositeKeyOrdersFieldByField() {
    KeyType<KV<String, Integer>> type =
        Keys.of((KV<String, Integer> pair) -> pair.getKey(), Keys.text())
            .then(KV::getValue, Keys.int32().descending());
    assertOrder(type, KV.of("a", 2), KV.of("a", 1), KV.of("ab", 9));
    assertThat(encode(type, KV.of("a", null))).isEqualTo(HexFormat.of().parseHex("d06100ff"));
    assertThat(type.encoder(null).encode(KV.of("a", null), new ByteSink())).isFalse();
    assertThat(type.encoder(null).encode(KV.of("a", 1), new ByteSink())).isTrue();
    assertThat(type).hasToString("text, descending(int32)");
  }

  static Stream<Arguments> rowFields() {
    byte[] midnight = encode(Keys.date(), LocalDate.EPOCH);
    return Stream.of(
        Arguments.of(FieldType.STRING, "a", encode(Keys.text(), "a")),
        Arguments.of(FieldType.logicalType(VariableString.of(5)), "a", encode(Keys.text(), "a")),
        Arguments.of(FieldType.BYTES, new byte[] {-1}, encode(Keys.bytes(), new byte[] {-1})),
        Arguments.of(FieldType.BOOLEAN, true, encode(Keys.bool(), true)),
        Arguments.of(FieldType.BYTE, (byte) -7, encode(Keys.int32(), -7)),
        Arguments.of(FieldType.INT64, -7L, encode(Keys.int32(), -7)),
        Arguments.of(FieldType.DECIMAL, BigDecimal.TEN, encode(Keys.int32(), 10)),
        Arguments.of(FieldType.FLOAT, 1.5f, encode(Keys.float64(), 1.5)),
        Arguments.of(FieldType.DATETIME, new org.joda.time.Instant(0), midnight),
        Arguments.of(FieldType.logicalType(SqlTypes.DATE), LocalDate.EPOCH, midnight),
        Arguments.of(
            FieldType.logicalType(SqlTypes.DATETIME), LocalDate.EPOCH.atStartOfDay(), midnight),
        Arguments.of(FieldType.logicalType(SqlTypes.TIMESTAMP), Instant.EPOCH, midnight),
        Arguments.of(FieldType.INT32, null, new byte[] {-1}));
  }

  @ParameterizedTest
  @MethodSource("rowFields")
  void aRowsFieldTakesItsTypeFromTheSchema(FieldType type, Object value, byte[] expected) {
    Schema schema = Schema.builder().addStringField("other").addNullableField("key", type).build();
    ByteSink out = new ByteSink();
    SerializableUtils.clone(Keys.fields("key").encoder(RowCoder.of(schema)))
        .encode(Row.withSchema(schema).addValues("x", value).build(), out);
    assertThat(out.toArray()).isEqualTo(expected);
  }

  @Test
  void fieldsThatCannotBeKeysAreRefused() {
    RowCoder coder = RowCoder.of(Schema.builder().addArrayField("tags", FieldType.STRING).build());
    assertThatThrownBy(() -> Keys.fields("id").encoder(coder))
        .hasMessage("there is no field 'id'; the fields are [tags]");
    assertThatThrownBy(() -> Keys.fields("tags").encoder(coder)).hasMessageContaining("no order");
    assertThatThrownBy(() -> Keys.of((Row row) -> row, Keys.fields("tags")))
        .hasMessageContaining("needs a schema");
  }

  @Test
  void aKeyPastTheLimitIsRefused() {
    assertThatThrownBy(() -> encode(Keys.text(), "k".repeat(Limits.KEY_BYTES)))
        .isInstanceOf(BadDataException.class);
  }

  @SafeVarargs
  private static <K> void assertOrder(KeyType<K> type, K... ascending) {
    List<K> values = new ArrayList<>(Arrays.asList(ascending));
    for (KeyType<K> direction : List.of(type, type.descending())) {
      List<String> keys =
          Stream.concat(values.stream(), Stream.of((K) null))
              .map(value -> HexFormat.of().formatHex(encode(direction, value)))
              .toList();
      assertThat(keys).as("%s", direction).isSorted().doesNotHaveDuplicates();
      Collections.reverse(values);
    }
  }

  private static <K> byte[] encode(KeyType<K> type, K value) {
    ByteSink out = new ByteSink();
    SerializableUtils.clone(type).encoder(null).encode(value, out);
    return out.toArray();
  }
}
