package dev.joist.benchmark;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.function.BinaryOperator;

/** The right answers, worked out in the plainest way and by none of the tools that are timed. */
final class Reference {
  private static final Comparator<byte[]> SHIPPING =
      Comparator.comparing(row -> Order.SHIPPING.key(row, 0, row.length), Arrays::compareUnsigned);

  /** A mean of up to seven whole numbers is whole once it is multiplied by this. */
  private static final int MEAN_DENOMINATOR = 420;

  private Reference() {}

  /** Each lineitem, followed by its order's columns after the key. */
  static Digest join(Path lineitem, Path orders) throws IOException {
    Map<Long, byte[]> byKey = new HashMap<>();
    Layout.TEXT.read(
        orders,
        (row, from, to) ->
            byKey.put(
                Tsv.number(row, from, to, 1),
                Arrays.copyOfRange(row, Tsv.start(row, from, to, 2) - 1, to)));
    Digest.Builder digest = new Digest.Builder(Order.ANY);
    Layout.TEXT.read(
        lineitem,
        (row, from, to) -> {
          byte[] order = byKey.get(Tsv.number(row, from, to, 1));
          if (order != null) {
            byte[] joined = Arrays.copyOfRange(row, from, to + order.length);
            System.arraycopy(order, 0, joined, to - from, order.length);
            digest.accept(joined, 0, joined.length);
          }
        });
    return digest.build();
  }

  /** For each l_partkey, the lineitem that comes first in shipping order. */
  static Digest firstOfEachPart(Path lineitem) throws IOException {
    Map<Long, byte[]> firsts = new HashMap<>();
    Layout.TEXT.read(
        lineitem,
        (row, from, to) ->
            firsts.merge(
                Tsv.number(row, from, to, 2),
                Arrays.copyOfRange(row, from, to),
                BinaryOperator.minBy(SHIPPING)));
    Digest.Builder digest = new Digest.Builder(Order.ANY);
    firsts.values().forEach(row -> digest.accept(row, 0, row.length));
    return digest.build();
  }

  /** For each l_partkey, its number of lineitems and their l_quantity. */
  static Digest totalsOfEachPart(Path lineitem) throws IOException {
    Map<Long, LongSummaryStatistics> totals = new HashMap<>();
    Layout.TEXT.read(
        lineitem,
        (row, from, to) ->
            totals
                .computeIfAbsent(Tsv.number(row, from, to, 2), part -> new LongSummaryStatistics())
                .accept(Tsv.number(row, from, to, 5)));
    Digest.Builder digest = new Digest.Builder(Order.ANY);
    totals.forEach(
        (part, total) -> digest.accept(part + "\t" + total.getCount() + "\t" + total.getSum()));
    return digest.build();
  }

  /**
   * Each lineitem with its place among those of its part, in shipping order, and their l_quantity
   * so far.
   */
  static Digest runningTotals(Path lineitem) throws IOException {
    Digest.Builder digest = new Digest.Builder(Order.ANY);
    for (List<byte[]> rows : partsInShippingOrder(lineitem)) {
      long total = 0;
      for (int i = 0; i < rows.size(); i++) {
        byte[] row = rows.get(i);
        total += Tsv.number(row, 0, row.length, 5);
        digest.accept(new String(row, US_ASCII) + "\t" + (i + 1) + "\t" + total);
      }
    }
    return digest.build();
  }

  /**
   * Each lineitem with the mean l_quantity of its part's last seven, as {@link #withWholeMeans} has
   * it.
   */
  static Digest movingAverages(Path lineitem) throws IOException {
    Digest.Builder digest = new Digest.Builder(Order.ANY);
    for (List<byte[]> rows : partsInShippingOrder(lineitem)) {
      for (int i = 0; i < rows.size(); i++) {
        List<byte[]> frame = rows.subList(Math.max(0, i - 6), i + 1);
        long sum = frame.stream().mapToLong(row -> Tsv.number(row, 0, row.length, 5)).sum();
        digest.accept(
            new String(rows.get(i), US_ASCII) + "\t" + sum * MEAN_DENOMINATOR / frame.size());
      }
    }
    return digest.build();
  }

  /** Each word of each l_comment, after its l_orderkey and l_shipdate. */
  static Digest words(Path lineitem) throws IOException {
    Digest.Builder digest = new Digest.Builder(Order.ANY);
    Layout.TEXT.read(
        lineitem,
        (bytes, from, to) -> {
          String[] fields = new String(bytes, from, to - from, US_ASCII).split("\t", -1);
          for (String word : fields[15].split(" ", -1)) {
            digest.accept(fields[0] + "\t" + fields[10] + "\t" + word);
          }
        });
    return digest.build();
  }

  /** The rows of a Parquet output, with the mean in their last column made a whole number. */
  static Digest withWholeMeans(Path output) throws IOException {
    Digest.Builder digest = new Digest.Builder(Order.ANY);
    Layout.PARQUET.read(
        output,
        (bytes, from, to) -> {
          String row = new String(bytes, from, to - from, US_ASCII);
          int last = row.lastIndexOf('\t') + 1;
          digest.accept(
              row.substring(0, last)
                  + Math.round(Double.parseDouble(row.substring(last)) * MEAN_DENOMINATOR));
        });
    return digest.build();
  }

  private static Collection<List<byte[]>> partsInShippingOrder(Path lineitem) throws IOException {
    Map<Long, List<byte[]>> parts = new HashMap<>();
    Layout.TEXT.read(
        lineitem,
        (row, from, to) ->
            parts
                .computeIfAbsent(Tsv.number(row, from, to, 2), part -> new ArrayList<>())
                .add(Arrays.copyOfRange(row, from, to)));
    parts.values().forEach(rows -> rows.sort(SHIPPING));
    return parts.values();
  }
}
