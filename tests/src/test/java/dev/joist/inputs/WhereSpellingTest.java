package dev.joist.inputs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.joist.testing.Joist;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WhereSpellingTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({
    "$10,$5,5,number",
    "30/06/2020,25/12/2021,2021-12-25,date",
    "9:00,8:00,08:00,time",
    "2024-03-30 01:00:00,2024-03-31 03:30:00,2024-03-31T03:30:00,date"
  })
  void anEqualityNeverQuietlyMissesAnotherSpelling(
      String other, String held, String sought, String type) throws IOException {
    Path csv =
        Files.writeString(folder.resolve("a.csv"), "id,v\na,%s\nb,%s\n".formatted(other, held));
    Joist.run("cat", csv, "--where", "v = " + sought).fails(1, "v:" + type, "v:text");
    assertThat(Joist.run("cat", csv, "--where", "v:" + type + " = " + sought).ok().lines())
        .containsExactly("id,v", "b," + held);
    assertThat(Joist.run("cat", csv, "--where", "v = " + held).ok().lines())
        .containsExactly("id,v", "b," + held);
    assertThat(Joist.run("cat", csv, "--where", "v = 7").ok().lines()).containsExactly("id,v");
  }
}
