package dev.joist.source.infer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.joist.UsageException;
import dev.joist.format.text.TextFormat;
import dev.joist.schema.Column;
import dev.joist.schema.KeyColumn;
import dev.joist.schema.Projection;
import dev.joist.schema.RowKey;
import dev.joist.schema.Schema;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Whatever is typed for a key, a condition or a selection gives a result or a usage error. */
class SyntaxMutationTest {
  private static final int ROUNDS = 10_000;
  private static final List<String> PIECES =
      List.of(
          ",",
          ":",
          "=",
          "\"",
          "'",
          "(",
          ")",
          "[",
          "]",
          "<",
          ">",
          "!",
          " ",
          " in ",
          "\n",
          "\\",
          "%",
          "{",
          "0",
          "99999999999",
          "\u00e9",
          "desc",
          "date(",
          "untyped(",
          "yyyy",
          "p",
          "V",
          "n");
  private static final Schema SCHEMA =
      new Schema(
          "t",
          TextFormat.CSV,
          Stream.of("id", "a,b", "day", "cf:q", "").map(Column::of).toList(),
          true,
          null);

  private static void mutate(List<String> seeds, Consumer<String> parser) {
    seeds.forEach(parser);
    Random random = new Random(7);
    int accepted = 0;
    for (int round = 0; round < ROUNDS; round++) {
      StringBuilder text = new StringBuilder(seeds.get(round % seeds.size()));
      for (int edits = 1 + random.nextInt(3); edits > 0; edits--) {
        int at = random.nextInt(text.length() + 1);
        text.replace(
            at,
            at + random.nextInt(3),
            random.nextBoolean() ? "" : PIECES.get(random.nextInt(PIECES.size())));
      }
      try {
        parser.accept(text.toString());
        accepted++;
      } catch (UsageException e) {
        assertThat(e.getMessage()).isNotBlank();
      } catch (RuntimeException e) {
        throw new AssertionError("A stray exception for: " + text, e);
      }
    }
    assertThat(accepted).isBetween(ROUNDS / 50, ROUNDS - ROUNDS / 50);
  }

  @Test
  void aKeyIsWrittenAsItIsReadBack() {
    mutate(
        List.of(
            "id:int:desc,\"a,b\"",
            "day:date(d/M/yyyy[ HH:mm]):desc",
            "cf:q:number(1.234,5),3",
            "\"\":untyped(date)"),
        text -> {
          String written =
              KeyColumn.describe(RowKey.of(SCHEMA, KeyColumn.parseList(text)).written());
          assertThat(KeyColumn.describe(RowKey.of(SCHEMA, KeyColumn.parseList(written)).written()))
              .isEqualTo(written);
        });
  }

  @Test
  void aConditionBecomesAFilter() {
    mutate(
        List.of(
            "id >= 10",
            "\"a,b\" in ('x,y', \"z\", 3)",
            "day:date(d/M/yyyy) < 2021-03-04",
            "id:number != 1e3",
            "id:double in 1,2"),
        text -> {
          Condition condition = Condition.parse(text);
          ConditionTree.step(
              SCHEMA, RowKey.of(SCHEMA, List.of(condition.column())).fields().get(0), condition);
        });
  }

  @Test
  void aSelectionNamesTheColumnsThatItTakes() {
    mutate(
        List.of("id,new=day,\"x=y\"=\"a,b\"", "1,cf:q"),
        text ->
            assertThat(Projection.parse(SCHEMA, text).sources())
                .isEqualTo(SCHEMA.indexesOf(Projection.references(text))));
  }

  @Test
  void aLongListNeedsNoDeepStack() {
    assertThat(Condition.parse("id in " + "'a,b',".repeat(20_000) + "c").values()).hasSize(20_001);
  }
}
