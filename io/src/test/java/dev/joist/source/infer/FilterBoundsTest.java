package dev.joist.source.infer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.joist.core.bytes.ByteSink;
import dev.joist.core.bytes.Slice;
import dev.joist.core.row.ColumnType;
import dev.joist.core.row.Packed;
import dev.joist.format.Needs;
import dev.joist.format.text.TextFormat;
import dev.joist.schema.Column;
import dev.joist.schema.RowKey;
import dev.joist.schema.Schema;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a condition tells a format that keeps the least and greatest value of its blocks. */
class FilterBoundsTest {
  private static final Schema SCHEMA =
      new Schema(
          "t",
          TextFormat.CSV,
          List.of(
              Column.of("s", ColumnType.Plain.STRING),
              Column.of("day", ColumnType.Plain.DATE),
              Column.of("x", ColumnType.Plain.DOUBLE),
              Column.of("u")),
          true,
          null);

  private static List<Needs.Bound> bounds(String text) {
    Condition condition = Condition.parse(text);
    return ConditionTree.step(
            SCHEMA, RowKey.of(SCHEMA, List.of(condition.column())).fields().get(0), condition)
        .bounds();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "s = c|true",
        "s = e|false",
        "s in a,d|true",
        "s in a,e|false",
        "s < b|false",
        "s <= b|true",
        "s > d|false",
        "s >= d|true",
        "s != b|true"
      })
  void aRangeIsSkippedOnlyIfNoValueOfItCanPass(String condition, boolean mayHold) {
    assertThat(bounds(condition).get(0).mayHold(Slice.of("b"), Slice.of("d"))).isEqualTo(mayHold);
  }

  @Test
  void aTypedValueIsComparedInItsOwnForm() {
    ByteSink tenthDay = new ByteSink();
    Packed.putLong(9, tenthDay);
    assertThat(bounds("day >= 1970-01-10").get(0).mayHold(tenthDay.slice(), tenthDay.slice()))
        .isTrue();
    assertThat(bounds("day != 1970-01-10").get(0).mayHold(tenthDay.slice(), tenthDay.slice()))
        .isFalse();
  }

  @ParameterizedTest
  @ValueSource(strings = {"x > 1", "u > 1", "s:int > 1", "s:nocase = a", "s = ''"})
  void anotherOrderAndASearchForNullsGiveNoBound(String condition) {
    assertThat(bounds(condition)).isEmpty();
  }
}
