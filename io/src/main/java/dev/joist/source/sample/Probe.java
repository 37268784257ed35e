package dev.joist.source.sample;

import static java.util.Objects.requireNonNull;

import dev.joist.core.block.KeyedRecord;
import dev.joist.core.bytes.Slice;
import dev.joist.core.partition.KeySample;
import dev.joist.format.BadRowException;
import dev.joist.format.RowReader;
import dev.joist.source.read.BadRows;
import dev.joist.source.read.Reading;
import dev.joist.source.read.Split;
import dev.joist.source.read.TableFile;
import dev.joist.source.read.TableScan;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;

/**
 * A sample of the rows in a window of a file. A row counts by the part of it that lies in the
 * window, so a long row is met as often as its bytes deserve. Whatever is wrong with the rows is
 * left for the job to find.
 */
final class Probe {
  /** How far before the window a probe starts, to find the row that the window starts in. */
  private static final int RUN_UP = 512;

  /** Once its keys take this much, one record stands for all further elements of a list. */
  private static final int MAX_HELD_BYTES = 1 << 20;

  private static final int SEEN_BYTES = 48;

  /** So many records of this size in all, and the number of their row among those read. */
  @SuppressWarnings("ArrayRecordComponent") // It is never compared.
  private record Seen(byte[] sortKey, int keyLength, long size, long count, int row) {}

  private final Reading reading;
  private final Split split;
  private final long window;
  private final int maxRows;

  /** Only plain text can be entered at any byte. Other files start at their next block. */
  private final boolean landsOnRows;

  private final List<Long> starts = new ArrayList<>();
  private final List<Seen> records = new ArrayList<>();
  private long from;
  private int inWindow;
  private long cost;
  private long heldBytes;

  /** The window has so many decoded bytes, unless it ends sooner, after {@code maxRows}. */
  Probe(Reading reading, Split split, long window, int maxRows) {
    this.reading = reading.with(BadRows.SKIP);
    this.split = split;
    this.window = window;
    this.maxRows = maxRows;
    this.landsOnRows =
        split.file().access() == TableFile.Access.PLAIN && split.file().data().guessesRowStarts();
  }

  /**
   * The window at a stored offset, scaled to stand for one stored byte.
   *
   * @param expansion the decoded bytes for each stored one
   */
  ScaledSample around(long offset, double expansion, KeySample keys) throws IOException {
    for (long back = landsOnRows ? RUN_UP : 0; ; ) {
      long start = Math.max(0, offset - back);
      read(start, offset - start, expansion);
      if (start == 0 || starts.size() > 1) {
        return weigh(expansion, keys);
      }
      back =
          Math.max(
              Math.max(4 * back, split.file().access().probeBytes),
              landsOnRows ? 2 * starts.get(0) : 0);
    }
  }

  /**
   * The rows from a stored offset on, unweighted. It ends after {@code rows} of them, filtered or
   * not.
   *
   * @param decodedOffset about how far into the split, decoded, that offset is
   */
  static TableScan at(Reading reading, Split split, long offset, long decodedOffset, int rows) {
    AtomicInteger seen = new AtomicInteger();
    return new TableScan(
        reading.with(BadRows.SKIP),
        List.of(split),
        unused ->
            new Unnumbered(
                split.file().data().probe(reading.storage(), offset),
                decodedOffset,
                start -> seen.getAndIncrement() < rows));
  }

  /** The mean length of the rows that were read. */
  double rowBytes() {
    return (double) (starts.get(starts.size() - 1) - starts.get(0))
        / Math.max(1, starts.size() - 1);
  }

  /** Notes where each row starts, and where the last one ends. */
  private void read(long start, long runUp, double expansion) throws IOException {
    starts.clear();
    records.clear();
    heldBytes = 0;
    from = runUp;
    inWindow = 0;
    long base = (long) (Math.max(0, start - split.range().start()) * expansion);
    AtomicReference<LimitedReader> opened = new AtomicReference<>();
    try (TableScan scan =
        new TableScan(
            reading,
            List.of(split),
            unused -> {
              opened.set(
                  new Unnumbered(
                      split.file().data().probe(reading.storage(), start),
                      base,
                      offset -> admits(offset, start)));
              return requireNonNull(opened.get());
            })) {
      while (scan.next()) {
        note(scan.record(), starts.size() - 1);
      }
    }
    LimitedReader reader = requireNonNull(opened.get());
    starts.add(reader.decodedEnd());
    cost +=
        Math.max(
            (long) (split.file().access().probeBytes * expansion),
            Math.max(reader.decodedEnd(), reader.storedEnd() - start));
  }

  private void note(KeyedRecord record, int row) {
    Seen last = records.isEmpty() ? null : records.get(records.size() - 1);
    boolean sameRow = last != null && last.row() == row;
    cost += sameRow ? record.size() : 0;
    if (last != null && sameRow && heldBytes > MAX_HELD_BYTES) {
      records.set(
          records.size() - 1,
          new Seen(
              last.sortKey(),
              last.keyLength(),
              last.size() + record.size(),
              last.count() + 1,
              row));
    } else {
      byte[] sortKey = record.sortKey(new Slice()).toArray();
      records.add(new Seen(sortKey, record.keyLength(), record.size(), 1, row));
      heldBytes += SEEN_BYTES + sortKey.length;
    }
  }

  private boolean admits(long offset, long start) {
    if (starts.isEmpty() && (!landsOnRows || start == 0)) {
      from = landsOnRows ? Math.max(from, offset) : offset;
    }
    boolean overshot = starts.isEmpty() && offset > from;
    if (overshot || offset >= from + window || (offset >= from && inWindow++ >= maxRows)) {
      return false;
    }
    starts.add(offset);
    return true;
  }

  private ScaledSample weigh(double expansion, KeySample keys) {
    long to = Math.min(from + window, starts.get(starts.size() - 1));
    KeyedRecord record = new KeyedRecord();
    double rows = 0;
    for (Seen seen : records) {
      long start = starts.get(seen.row());
      long end = starts.get(seen.row() + 1);
      double part =
          end == start ? 1 : (double) (Math.min(end, to) - Math.max(start, from)) / (end - start);
      if (part > 0) {
        keys.add(
            record.setKey(seen.sortKey(), 0, seen.keyLength(), seen.sortKey().length),
            part * (double) seen.size());
        rows += part * (double) seen.count();
      }
    }
    return new ScaledSample(keys, rows, expansion / Math.max(1, to - from), cost);
  }

  private static final class Unnumbered extends LimitedReader {
    Unnumbered(RowReader reader, long base, LimitedReader.Limit limit) {
      super(reader, base, limit);
    }

    /** Without the line's number, which would take a pass over the file. */
    @Override
    public BadRowException fault(String problem) {
      return new BadRowException("", "", problem, new byte[0]);
    }
  }
}
