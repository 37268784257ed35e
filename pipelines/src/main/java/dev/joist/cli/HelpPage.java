package dev.joist.cli;

import java.util.ArrayList;
import java.util.List;

/**
 * Text for a terminal of 100 columns. Lines break at spaces only, so paths and options stay whole.
 */
final class HelpPage {
  private static final int WIDTH = 100;
  private static final int GAP = 2;

  private final List<String> lines = new ArrayList<>();

  /** Adds a paragraph, after an empty line. */
  HelpPage paragraph(String text) {
    if (!lines.isEmpty() && !text.isBlank()) {
      lines.add("");
    }
    text.strip().lines().forEach(line -> wrap("", 0, line));
    return this;
  }

  /** Adds a term, and beside it, from {@code column} on, what it means. */
  void entry(String term, int column, String meaning) {
    String start = " ".repeat(GAP) + term;
    if (start.length() + GAP > column) {
      lines.add(start);
      start = "";
    }
    wrap(start, column, meaning);
  }

  private void wrap(String start, int column, String text) {
    String line = start + " ".repeat(column - start.length());
    String space = "";
    for (String word : text.split(" ", -1)) {
      if (!space.isEmpty() && line.length() + 1 + word.length() > WIDTH) {
        lines.add(line);
        line = " ".repeat(column) + word;
      } else {
        line = line.concat(space).concat(word);
      }
      space = " ";
    }
    lines.add(line.stripTrailing());
  }

  /** The page, without the end of its last line. */
  String text() {
    return String.join("\n", lines);
  }
}
