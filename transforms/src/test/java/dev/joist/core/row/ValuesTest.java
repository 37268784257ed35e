package dev.joist.core.row;

import static org.assertj.core.api.Assertions.assertThat;

import dev.joist.core.bytes.ByteSink;
import dev.joist.core.bytes.Slice;
import dev.joist.core.key.Days;
import dev.joist.core.key.KeyParser;
import dev.joist.core.key.NumberSyntax;
import dev.joist.core.key.ValueParser;
import dev.joist.core.row.ColumnType.Plain;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Packed values, their text and their keys. */
class ValuesTest {
  private static String text(ColumnType type, Slice value) {
    ByteSink out = new ByteSink();
    ValueText.write(type, value, out);
    return out.slice().toString();
  }

  @Test
  void numbersAndTimesPrintAsTheJdkPrintsThem() {
    RandomValues random = new RandomValues(4);
    for (int i = 0; i < 20_000; i++) {
      ColumnType type = random.type(0);
      Slice value = random.value(type);
      if (type instanceof ColumnType.Decimal decimal) {
        assertThat(text(type, value))
            .isEqualTo(new BigDecimal(Packed.getBig(value), decimal.scale()).toPlainString());
      } else if (type == Plain.DATE) {
        assertThat(text(type, value))
            .isEqualTo(LocalDate.ofEpochDay(Packed.getLong(value)).toString());
      } else if (type instanceof ColumnType.Timestamp time) {
        BigDecimal seconds = new BigDecimal(Packed.getBig(value), time.digits());
        Instant instant =
            Instant.ofEpochSecond(
                seconds.longValue(),
                seconds.remainder(BigDecimal.ONE).movePointRight(9).longValue());
        LocalDateTime local = LocalDateTime.ofInstant(instant, ZoneOffset.UTC);
        assertThat(ValueText.dateTime(value, time.digits())).isEqualTo(local);
        assertThat(text(type, value))
            .isEqualTo(
                DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(local) + (time.zoned() ? "Z" : ""));
      }
    }
  }

  @Test
  void theCalendarIsTheJdksOnEveryDayOfFourCenturies() {
    for (long day = -73_100; day < 73_100; day++) {
      LocalDate date = LocalDate.ofEpochDay(day);
      assertThat(LocalDate.of((int) Days.year(day), Days.month(day), Days.dayOfMonth(day)))
          .isEqualTo(date);
      assertThat(Days.of(date.getYear(), date.getMonthValue(), date.getDayOfMonth()))
          .isEqualTo(day);
    }
  }

  @Test
  void aShortcutGivesTheKeyOfTheText() {
    RandomValues random = new RandomValues(5);
    for (int i = 0; i < 20_000; i++) {
      ColumnType type = random.type(0);
      Slice value = random.value(type);
      KeyParser parser = Objects.requireNonNull(ValueKeys.parserOf(type));
      ByteSink parsed = new ByteSink();
      assertThat(parser.parse(Slice.of(text(type, value)), parsed)).as(text(type, value)).isTrue();
      ValueKeys.Writer shortcut = ValueKeys.shortcut(type, parser);
      if (shortcut != null) {
        ByteSink direct = new ByteSink();
        shortcut.write(value, direct);
        assertThat(direct.toArray()).as(text(type, value)).isEqualTo(parsed.toArray());
      }
    }
  }

  @Test
  void numbersAreWhatKeysTakeForNumbers() {
    Random random = new Random(6);
    ExactNumber number = new ExactNumber();
    for (int i = 0; i < 50_000; i++) {
      String text =
          random
              .ints(random.nextInt(6), 0, 10)
              .mapToObj(at -> "0019.-+e x".substring(at, at + 1))
              .collect(Collectors.joining());
      boolean isNumber = ValueParser.NUMBER.parse(Slice.of(text), new ByteSink());
      assertThat(NumberSyntax.isNumber(Slice.of(text))).as(text).isEqualTo(isNumber);
      assertThat(number.parse(Slice.of(text))).as(text).isEqualTo(isNumber);
      if (isNumber) {
        assertThat(number.toBigDecimal()).isEqualByComparingTo(text.strip());
      }
    }
  }

  @Test
  void aPackedRowGivesItsFieldsInAnyOrder() {
    RandomValues values = new RandomValues(7);
    Random random = new Random(7);
    for (int i = 0; i < 500; i++) {
      List<ColumnType> types = Stream.generate(() -> values.type(1)).limit(6).toList();
      List<Slice> fields = types.stream().map(values::value).toList();
      int absent = random.nextInt(6);
      ByteSink packed = new ByteSink();
      for (int column = 0; column < 6; column++) {
        if (column == absent) {
          Packed.writeNull(packed);
        } else {
          Packed.writeField(fields.get(column), packed);
        }
      }
      int[] chosen =
          i % 2 == 0
              ? random.ints(4, 0, 6).toArray()
              : IntStream.range(random.nextInt(6), 6).toArray();
      Slice encoded = PackedRow.encoder(chosen).encode(new PackedRow(types).set(packed.slice()));
      PackedRow row =
          new PackedRow(IntStream.of(chosen).mapToObj(types::get).toList()).set(encoded);
      for (int at : random.ints(8, 0, chosen.length).toArray()) {
        assertThat(row.isNull(at)).isEqualTo(chosen[at] == absent);
        assertThat(row.value(at).toArray())
            .isEqualTo(chosen[at] == absent ? new byte[0] : fields.get(chosen[at]).toArray());
      }
    }
  }
}
