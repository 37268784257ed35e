package dev.joist.architecture;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.joist.OptionName;
import dev.joist.Wording;
import dev.joist.options.JobOptions;
import dev.joist.options.ReadOptions;
import dev.joist.table.Table;
import dev.joist.testing.Joist;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The library's messages must not name flags, which its callers do not have. */
class LibraryWordingTest {
  /** A comment, a character or a string. */
  private static final Pattern TOKEN =
      Pattern.compile(
          "(?s)/\\*.*?\\*/|//[^\n]*|'(?:\\\\.|[^'\\\\])'|(mark\\(\\s*)?\"((?:\\\\.|[^\"\\\\\n])*+)\"");

  private static final Pattern FLAG =
      Pattern.compile(
          "(?<![\\w-])(--[a-z][a-z-]*|-[oD]|joist (sort|bucket|convert|reindex))(?![\\w-])");

  /**
   * Flags alone stand for options in the code, and are marked where they are put into a message.
   */
  private static final Pattern IDENTIFIERS = Pattern.compile(" ?--[a-z-]+( --[a-z-]+)*");

  private static final Pattern CAUGHT =
      Pattern.compile(
          "(?s)catch \\((?:BadData|BadRow|Usage|Joist)Exception (\\w+)\\) \\{[^}]*?\\b\\1\\.getMessage\\(\\)");

  private static Map<Path, String> sources() throws IOException {
    Map<Path, String> sources = new TreeMap<>();
    for (String module : List.of("io", "transforms")) {
      try (Stream<Path> files = Files.walk(Joist.root().resolve(module))) {
        for (Path file :
            files.filter(each -> each.toString().matches(".*/src/main/.*\\.java")).toList()) {
          sources.put(file, Files.readString(file));
        }
      }
    }
    assertThat(sources).hasSizeGreaterThan(100);
    sources.keySet().removeIf(file -> file.endsWith("OptionName.java"));
    return sources;
  }

  @Test
  void everyFlagInAMessageIsMarkedAndHasANameInJava() throws IOException {
    List<String> wrong = new ArrayList<>();
    sources()
        .forEach(
            (file, code) -> {
              for (MatchResult token : TOKEN.matcher(code).results().toList()) {
                String text = token.group(2);
                if (text == null
                    || IDENTIFIERS.matcher(text).matches()
                    || file.endsWith("LocalPermissions.java")) {
                  continue;
                }
                String seen =
                    token.group(1) == null ? text : Wording.JAVA.render(Wording.mark(text));
                // Dropping an HBase table is a command's work alone.
                if (FLAG.matcher(seen.replace("joist hbase drop %s --yes", "")).find()) {
                  wrong.add(file.getFileName() + ": " + text);
                }
              }
            });
    assertThat(wrong).as("put each in Wording.mark, and its flags in OptionName").isEmpty();
  }

  @Test
  void aMessageThatIsBuiltOnAnotherKeepsItsMarks() throws IOException {
    assertThat(
            sources().entrySet().stream()
                .filter(file -> CAUGHT.matcher(file.getValue()).find())
                .map(Map.Entry::getKey))
        .as("use text(), not getMessage()")
        .isEmpty();
  }

  @Test
  void everyMethodThatIsNamedExists() throws IOException {
    Map<String, String> classes = new HashMap<>();
    sources()
        .forEach(
            (file, code) -> classes.merge(file.getFileName().toString(), code, String::concat));
    for (OptionName option : OptionName.values()) {
      Pattern.compile("([A-Z]\\w+)\\.([a-z]\\w+)")
          .matcher(option.method())
          .results()
          .forEach(
              call ->
                  assertThat(classes.get(call.group(1) + ".java"))
                      .as(call.group())
                      .containsPattern("public [^;{]* " + call.group(2) + "\\("));
    }
  }

  @Test
  void oneFaultIsWordedForEachFront(@TempDir Path folder) throws IOException {
    Path in = Files.writeString(folder.resolve("--header.csv"), "n\n--types\n");
    Path job =
        Files.writeString(
            folder.resolve("job.yaml"),
            "template: sort\nparameters: {input: '%s', key: 'n:int'}\n".formatted(in));
    String start = "--header.csv, line 2: column 'n' holds '--types'";

    assertThatThrownBy(() -> Table.read(in.toString()).sortBy("n:int").write(folder + "/out").run())
        .hasMessageContainingAll(start, "use ReadOptions.withNulls if");
    Joist.run("sort", in, "--key", "n:int").fails(1, start, "use --null if");
    Joist.run("template", "run", job).fails(1, start, "use `null` if");
    Joist.run("sort", in, "--key", "n:int", "--rejects", folder + "/bad.csv").ok();
    assertThat(folder.resolve("bad.csv")).content().contains("use --null if");
    assertThatThrownBy(
            () -> Table.read(ReadOptions.DEFAULT.withLayout("a:1-2"), in.toString()).schema())
        .hasMessageStartingWith("ReadOptions.withLayout has no effect");
    assertThatThrownBy(() -> JobOptions.DEFAULT.withPartitions(0))
        .hasMessageStartingWith("JobOptions.withPartitions must");
  }
}
