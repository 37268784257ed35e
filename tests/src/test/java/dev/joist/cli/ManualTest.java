package dev.joist.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.joist.testing.Joist;
import dev.joist.testing.Manual;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ManualTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "README",
        "docs/tutorial",
        "docs/commands",
        "docs/joins",
        "docs/joins-by-order",
        "docs/grouping",
        "docs/changes",
        "docs/types",
        "docs/lookups",
        "docs/formats"
      })
  void aPagesCommandsPrintWhatItShows(String page, @TempDir Path out) throws IOException {
    assertThat(new Manual(page + ".md", out).runAll()).isNotEmpty();
  }

  @Test
  void everyLinkLeadsToAFileAndAHeading() throws IOException {
    List<String> broken = new ArrayList<>();
    try (Stream<Path> docs = Files.list(Joist.root().resolve("docs"))) {
      for (Path page :
          Stream.concat(
                  docs.filter(file -> file.toString().endsWith(".md")),
                  Stream.of("README.md", "CHANGELOG.md", "examples/README.md")
                      .map(Joist.root()::resolve))
              .toList()) {
        for (MatchResult link :
            Pattern.compile("]\\(([\\w./-]*)(?:#([\\w-]+))?\\)")
                .matcher(Files.readString(page))
                .results()
                .toList()) {
          Path target = link.group(1).isEmpty() ? page : page.resolveSibling(link.group(1));
          if (!Files.exists(target)
              || (link.group(2) != null && !anchors(target).contains(link.group(2)))) {
            broken.add(page.getFileName() + ": " + link.group());
          }
        }
      }
    }
    assertThat(broken).isEmpty();
  }

  private static List<String> anchors(Path page) throws IOException {
    return Files.readAllLines(page).stream()
        .filter(line -> line.startsWith("#"))
        .map(
            line -> line.replaceAll("^#+ |[^\\w -]", "").replace(' ', '-').toLowerCase(Locale.ROOT))
        .toList();
  }
}
