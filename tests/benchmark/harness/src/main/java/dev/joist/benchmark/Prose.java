package dev.joist.benchmark;

import java.io.BufferedWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Random;

/** The input of the word count: lines of a minute and ten words. */
final class Prose {
  private static final int WORDS_A_LINE = 10;

  /** Small, since the direct runner takes minutes for some thousands of groups. */
  private static final int VOCABULARY = 100;

  private static final int MINUTES = 6 * 60;

  private Prose() {}

  static void write(long words, Path path) throws IOException {
    Random random = new Random(1);
    long lines = words / WORDS_A_LINE;
    try (BufferedWriter out = Files.newBufferedWriter(path)) {
      for (long line = 0; line < lines; line++) {
        out.write(Long.toString(line * MINUTES / lines));
        for (int i = 0; i < WORDS_A_LINE; i++) {
          out.write(" word" + (int) Math.pow(VOCABULARY, random.nextDouble()));
        }
        out.write('\n');
      }
    }
  }

  /** A row for each hour and word, with its count. */
  static Digest counts(Path path) throws IOException {
    Map<String, Long> counts = new HashMap<>();
    for (String line : Files.readAllLines(path)) {
      String[] words = line.split(" ", -1);
      for (int i = 1; i < words.length; i++) {
        counts.merge(Long.parseLong(words[0]) / 60 + " " + words[i], 1L, Long::sum);
      }
    }
    Digest.Builder digest = new Digest.Builder(Order.ANY);
    counts.forEach((word, count) -> digest.accept(word + " " + count));
    return digest.build();
  }
}
