package dev.joist.benchmark;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.PrimitiveIterator;
import java.util.stream.LongStream;

/** The rows that are looked up. Each follows from its number, so any answer can be checked. */
final class Pairs {
  private static final HexFormat HEX = HexFormat.of();

  private Pairs() {}

  /** 16 characters. An odd factor gives each row a key of its own, in no order. */
  static String key(long row) {
    return "k" + HEX.toHexDigits(row * 0x9E3779B97F4A7C15L, 15);
  }

  /** 48 characters. */
  static String value(long row) {
    return HEX.toHexDigits(~row * 0xC4CEB9FE1A85EC53L).repeat(3);
  }

  /** A line for each row: the key, a tab and the value. */
  static void write(LongStream rows, Path file) throws IOException {
    try (Writer out = Files.newBufferedWriter(file, US_ASCII)) {
      for (PrimitiveIterator.OfLong each = rows.iterator(); each.hasNext(); ) {
        long row = each.nextLong();
        out.write(key(row) + '\t' + value(row) + '\n');
      }
    }
  }
}
