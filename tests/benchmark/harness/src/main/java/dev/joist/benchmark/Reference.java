package dev.joist.benchmark;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/** The right answers, worked out in the plainest way and by none of the tools that are timed. */
final class Reference {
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
                Reference::earlier));
    Digest.Builder digest = new Digest.Builder(Order.ANY);
    firsts.values().forEach(row -> digest.accept(row, 0, row.length));
    return digest.build();
  }

  private static byte[] earlier(byte[] a, byte[] b) {
    return Arrays.compareUnsigned(
                Order.SHIPPING.key(a, 0, a.length), Order.SHIPPING.key(b, 0, b.length))
            <= 0
        ? a
        : b;
  }
}
