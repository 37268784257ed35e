package dev.joist.lookup;

import dev.joist.BadDataException;
import dev.joist.bytes.ByteSink;
import dev.joist.bytes.Slice;
import dev.joist.dataset.SequenceTable;
import dev.joist.format.DataFile;
import dev.joist.format.Range;
import dev.joist.format.RowReader;
import dev.joist.key.KeyOrder;
import dev.joist.sequencefile.MapFiles;
import dev.joist.sequencefile.SequenceDataFile;
import dev.joist.storage.SharedFile;
import dev.joist.storage.Storage;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.hadoop.fs.Path;

/**
 * A MapFile with no manifest. Its stretches start at the entries of its own index. No file says
 * which partitioner a job used, so it may hold any key.
 */
final class MapFilePart extends SortedPart {
  private static final String DISORDER =
      "the keys are not in the order of their class, so it cannot be searched; write it anew with joist convert --format mapfile";

  private static final int CHECKED_ROWS = 1024;

  private final DataFile data;
  private final SequenceDataFile records;

  MapFilePart(Storage storage, DataFile data) {
    super(storage, data.path());
    this.data = data;
    this.records = SequenceTable.under(data).orElseThrow();
  }

  @Override
  boolean isBelow(KeyRange range) {
    return false;
  }

  @Override
  boolean isAbove(KeyRange range) {
    return false;
  }

  @Override
  Index load(Storage from) throws IOException {
    Path folder = data.path().getParent();
    List<MapFiles.IndexEntry> entries;
    try {
      entries = MapFiles.readIndex(from, folder);
    } catch (FileNotFoundException e) {
      throw new BadDataException(
          Storage.display(folder) + " has lost its index; rebuild it with joist reindex", e);
    }
    Entries index = new Entries(entries, file());
    if (!index.ascends() || !index.startsInOrder()) {
      throw new BadDataException(Storage.display(folder) + ": " + DISORDER);
    }
    return index;
  }

  /** Hadoop lets a MapFile be written in any comparator's order, and does not record which. */
  private final class Entries implements Index {
    private final KeyOrder order = records.keyType().order();
    private final SharedFile file;
    private final ByteSink keys = new ByteSink();
    private final int[] keyStarts;
    private final long[] offsets;

    Entries(List<MapFiles.IndexEntry> entries, SharedFile file) {
      this.file = file;
      int count = Math.max(1, entries.size());
      keyStarts = new int[count + 1];
      offsets = new long[count + 1];
      for (int i = 0; i < entries.size(); i++) {
        records.keyType().toKey(entries.get(i).key(), keys);
        keyStarts[i + 1] = keys.size();
        offsets[i] = entries.get(i).offset();
      }
      offsets[0] = records.headerEnd();
      offsets[count] = records.length();
    }

    boolean ascends() {
      return IntStream.range(1, stretches())
          .allMatch(i -> isInOrder(key(i - 1, new Slice()), key(i, new Slice())));
    }

    boolean startsInOrder() throws IOException {
      try (KeyedRows rows = read(0, 1)) {
        Slice previous = null;
        ByteSink key = new ByteSink();
        for (int row = 0; row < CHECKED_ROWS && rows.next(key); row++) {
          if (previous != null && !isInOrder(previous, key.slice())) {
            return false;
          }
          previous = Slice.of(key.toArray());
        }
        return true;
      }
    }

    private boolean isInOrder(Slice low, Slice high) {
      return order.compare(
              low.array(), low.start(), low.length(), high.array(), high.start(), high.length())
          <= 0;
    }

    @Override
    public int stretches() {
      return offsets.length - 1;
    }

    @Override
    public long offset(int stretch) {
      return offsets[stretch];
    }

    @Override
    public Slice key(int stretch, Slice into) {
      return into.set(
          keys.array(), keyStarts[stretch], keyStarts[stretch + 1] - keyStarts[stretch]);
    }

    @Override
    public KeyedRows read(int from, int to) {
      Range range = new Range(offsets[from], offsets[to]);
      RowReader rows = records.decode(file.stream(range.start(), range.end()), range);
      return data instanceof SequenceTable
          ? KeyedRows.ofTable(rows, records.keyType(), data.columns().size())
          : KeyedRows.ofRecords(rows, records.keyType());
    }
  }
}
