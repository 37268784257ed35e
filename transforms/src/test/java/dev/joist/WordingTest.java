package dev.joist;

import static dev.joist.Wording.mark;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WordingTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          say --skip-lines 2, or   | say ReadOptions.withSkipLines(2), or | say `skip-lines: 2`, or
          with --skip-lines or not | with ReadOptions.withSkipLines or not | with `skip-lines` or not
          say --absent keep        | say Changes.withAbsent(Absent.KEEP)   | say `absent: keep`
          in --on a=b:int; or      | in On.on("a=b:int"); or              | in `on: a=b:int`; or
          say --quote '"' here     | say ReadOptions.withQuote("\\"") here | say `quote: '"'` here
          --overwrite-partitions   | Write.withOverwrittenPartitions()    | `overwrite-partitions: true`
          needs -o, as joist sort  | needs Table.write, as Table.sortBy   | needs `output`, as joist sort
          re-order by --types: x   | re-order by ReadOptions.withTypes: x | re-order by `types`: x
          """)
  void oneMessageIsWordedForEachReader(String flags, String java, String jobFile) {
    assertThat(Wording.COMMAND_LINE.render(mark(flags))).isEqualTo(flags);
    assertThat(Wording.JAVA.render(mark(flags))).isEqualTo(java);
    assertThat(Wording.JOB_FILE.render(mark(flags))).isEqualTo(jobFile);
  }

  @Test
  void aUsersTextThatLooksLikeAFlagStaysAsItIs() {
    JoistException failure =
        new BadDataException(
            mark("%s holds %s; say --null '%s'").formatted("--types", "-o", "--header"));

    assertThat(failure)
        .hasMessage("--types holds -o; say ReadOptions.withNulls(List.of(\"--header\"))");
    assertThat(failure.options()).containsExactly(OptionName.NULL);
  }

  @Test
  void aSchemaTransformsFieldsHaveUnderscores() {
    assertThat(new UsageException(mark("say --new-columns add")).in(Wording.SCHEMA_TRANSFORM))
        .hasMessage("say `new_columns: add`");
  }
}
