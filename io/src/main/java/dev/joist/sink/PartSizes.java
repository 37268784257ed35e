package dev.joist.sink;

import dev.joist.core.block.Tally;
import dev.joist.engine.Counters;
import dev.joist.format.Part;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The stored sizes of a job's parts. They reach the client as counters, which must be few.
 *
 * @param bytes the size of each part in order or, past {@link #MOST} parts, of the largest among
 *     each run of neighbours
 */
public record PartSizes(int count, List<Long> bytes) {
  /** Those of a job that has not ended. */
  public static final PartSizes NONE = new PartSizes(0, List.of());

  private static final int MOST = 64;
  private static final String COUNT = "parts";
  private static final String BYTES = "part-bytes-";

  static void addTo(Tally tally, List<Receipt> receipts) {
    List<Part> parts =
        receipts.stream()
            .sorted(Comparator.comparingInt(Receipt::partition))
            .flatMap(receipt -> receipt.files().stream())
            .toList();
    long[] largest = new long[Math.min(MOST, parts.size())];
    for (int i = 0; i < parts.size(); i++) {
      int run = (int) ((long) i * largest.length / parts.size());
      largest[run] = Math.max(largest[run], parts.get(i).bytes());
    }
    tally.add(COUNT, parts.size());
    IntStream.range(0, largest.length).forEach(run -> tally.add(BYTES + run, largest[run]));
  }

  public static PartSizes of(Counters counters) {
    int count = Math.toIntExact(counters.get(COUNT));
    return new PartSizes(
        count,
        IntStream.range(0, Math.min(MOST, count))
            .mapToObj(run -> counters.get(BYTES + run))
            .toList());
  }
}
