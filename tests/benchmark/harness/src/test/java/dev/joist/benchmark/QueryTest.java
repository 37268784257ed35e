package dev.joist.benchmark;

import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class QueryTest {
  private static final Query QUERY =
      Query.of("FROM (VALUES (1, 5), (1, 4), (2, 6)) AS t(a, b)", "a", "b DESC");

  @TempDir Path folder;

  @Test
  void acceptsTheRowsInOrderWhateverTheWidthOfTheirTypes() {
    assertThatCode(() -> verify("a b/1 5/", "a b/1 4/2 6/")).doesNotThrowAnyException();
  }

  @ParameterizedTest
  @CsvSource({
    "a b/1 5/, a b/1 4/, wrong rows",
    "a b/1 6/, a b/1 4/2 5/, wrong rows",
    "a c/1 5/, a c/1 4/2 6/, wrong columns",
    "a b/1 4/, a b/1 5/2 6/, out of order",
    "a b/1 5/, a b/2 6/1 4/, out of order"
  })
  void rejectsAWrongOutput(String first, String second, String complaint) {
    assertThatThrownBy(() -> verify(first, second)).hasMessageContaining(complaint);
  }

  private void verify(String... parts) throws IOException {
    Path output = Files.createDirectory(folder.resolve("output"));
    for (int i = 0; i < parts.length; i++) {
      Path text =
          Files.writeString(
              folder.resolve(i + ".tsv"), parts[i].replace(' ', '\t').replace('/', '\n'));
      ParquetFiles.write(text, output.resolve(i + ".parquet"));
    }
    QUERY.check(QUERY.answer()).verify(output);
  }
}
