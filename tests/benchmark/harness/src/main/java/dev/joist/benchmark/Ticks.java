package dev.joist.benchmark;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Random;
import java.util.TreeMap;

/** Trades and quotes of 1,000 symbols: one of either each second, in the order of time. */
record Ticks(long count) {
  private static final int SYMBOLS = 1000;
  private static final LocalDateTime START = LocalDateTime.of(2024, 1, 1, 0, 0);
  private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss");

  /** The two tables, with their headers. */
  enum Kind {
    TRADES("symbol\ttraded\tshares"),
    QUOTES("symbol\tquoted\tbid");

    private final String header;

    Kind(String header) {
      this.header = header;
    }
  }

  private interface Listener {
    void tick(Kind kind, int symbol, String timeAndAmount) throws IOException;
  }

  private void play(Listener listener) throws IOException {
    Random random = new Random(1);
    for (long second = 0; second < count; second++) {
      listener.tick(
          random.nextBoolean() ? Kind.TRADES : Kind.QUOTES,
          random.nextInt(SYMBOLS),
          TIME.format(START.plusSeconds(second)) + "\t" + random.nextInt(100_000));
    }
  }

  void write(Kind wanted, Path file) throws IOException {
    try (Writer out = Files.newBufferedWriter(file)) {
      out.write(wanted.header + "\n");
      play(
          (kind, symbol, rest) -> {
            if (kind == wanted) {
              out.write("S" + symbol + "\t" + rest + "\n");
            }
          });
    }
  }

  /** Each trade with the sum and the least of the shares of the last so many. */
  Digest movingTotals(int rows) throws IOException {
    Deque<Integer> frame = new ArrayDeque<>();
    TreeMap<Integer, Integer> counts = new TreeMap<>();
    long[] sum = {0};
    Digest.Builder digest = new Digest.Builder(Order.ANY);
    play(
        (kind, symbol, rest) -> {
          if (kind == Kind.QUOTES) {
            return;
          }
          int shares = Integer.parseInt(rest.substring(rest.indexOf('\t') + 1));
          frame.addLast(shares);
          counts.merge(shares, 1, Integer::sum);
          sum[0] += shares;
          if (frame.size() > rows) {
            int oldest = frame.removeFirst();
            counts.computeIfPresent(oldest, (value, count) -> count == 1 ? null : count - 1);
            sum[0] -= oldest;
          }
          digest.accept("S" + symbol + "\t" + rest + "\t" + sum[0] + "\t" + counts.firstKey());
        });
    return digest.build();
  }

  /** Each trade with the latest quote of its symbol, if there has been one. */
  Digest joined() throws IOException {
    String[] latest = new String[SYMBOLS];
    Digest.Builder digest = new Digest.Builder(Order.ANY);
    play(
        (kind, symbol, rest) -> {
          if (kind == Kind.QUOTES) {
            latest[symbol] = rest;
          } else if (latest[symbol] != null) {
            digest.accept("S" + symbol + "\t" + rest + "\t" + latest[symbol]);
          }
        });
    return digest.build();
  }
}
