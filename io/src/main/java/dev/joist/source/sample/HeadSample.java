package dev.joist.source.sample;

import static java.util.Objects.requireNonNull;

import dev.joist.core.partition.KeySample;
import dev.joist.format.DataFile;
import dev.joist.source.read.Reading;
import dev.joist.source.read.Split;
import dev.joist.source.read.TableScan;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;

/**
 * A sample of a split from its first rows, for one that is cheap to read or cannot be probed.
 *
 * @param sample scaled to stand for the whole split
 * @param isWhole whether those were all of its rows
 */
record HeadSample(ScaledSample sample, boolean isWhole) {
  /** Reads so many decoded bytes at most, and puts their keys into {@code keys}. */
  static HeadSample read(Reading reading, Split split, long bytes, KeySample keys)
      throws IOException {
    DataFile file = split.file().data();
    AtomicReference<LimitedReader> opened = new AtomicReference<>();
    long rows = 0;
    try (TableScan scan =
        new TableScan(
            reading,
            List.of(split),
            unused -> {
              opened.set(
                  new LimitedReader(
                      file.read(reading.storage(), split.range()), 0, offset -> offset < bytes));
              return requireNonNull(opened.get());
            })) {
      for (; scan.next(); rows++) {
        keys.add(scan.record(), scan.record().size());
      }
    }
    LimitedReader reader = requireNonNull(opened.get());
    long stored = Math.max(1, reader.storedEnd() - split.range().start());
    double scale =
        file.decodedBytes().isPresent()
            ? (double) file.decodedBytes().getAsLong()
                * split.range().length()
                / file.length()
                / reader.decodedEnd()
            : (double) split.range().length() / stored;
    return new HeadSample(
        new ScaledSample(
            keys,
            (double) rows,
            reader.wasCut() ? Math.max(1, scale) : 1,
            Math.max(stored, reader.decodedEnd())),
        !reader.wasCut());
  }
}
