package dev.joist.lookup;

import static dev.joist.Wording.mark;

import dev.joist.BadDataException;
import dev.joist.core.bytes.ByteSink;
import dev.joist.core.bytes.Slice;
import dev.joist.core.key.KeyOrder;
import dev.joist.format.DataFile;
import dev.joist.format.Part;
import dev.joist.format.PartIndex;
import dev.joist.format.Range;
import dev.joist.format.RowReader;
import dev.joist.format.manifest.PartFile;
import dev.joist.format.sequence.MapFiles;
import dev.joist.format.sequence.SequenceDataFile;
import dev.joist.format.sequence.SequenceTable;
import dev.joist.storage.Storage;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * A MapFile that is not searched by a manifest. Its stretches start at the entries of its own
 * index. No file says which partitioner a job used, so it may hold any key.
 */
final class MapFilePart extends SortedPart {
  private static final String DISORDER =
      mark(
          "the keys are not in the order of their class, so it cannot be searched; write it anew with joist convert --format mapfile");

  private static final int CHECKED_ROWS = 1024;

  private final DataFile data;

  /** The part of a dataset that this MapFile is, if it is one. */
  private final @Nullable PartFile part;

  private final SequenceDataFile records;

  MapFilePart(Storage storage, DataFile data) {
    super(storage, data.path());
    this.part = data instanceof PartFile named ? named : null;
    this.data = part == null ? data : part.decoder();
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
          Storage.display(folder) + mark(" has lost its index; rebuild it with joist reindex"), e);
    }
    Entries index = new Entries(entries, part == null ? plain() : checked(from, part));
    if (!index.ascends() || !index.startsInOrder()) {
      throw new BadDataException(Storage.display(folder) + ": " + DISORDER);
    }
    return index;
  }

  private Function<Range, InputStream> plain() throws IOException {
    PartBytes file = file();
    return range -> file.stream(range.start(), range.end());
  }

  /** The index that a dataset's job wrote leads to the starts of chunks, which have checksums. */
  private Function<Range, InputStream> checked(Storage from, PartFile of) throws IOException {
    Path index = new Path(of.path().getParent(), MapFiles.INDEX);
    if (Part.crcOf(from, index) != of.part().mapIndexCrc()) {
      throw new BadDataException(
          Storage.display(index)
              + mark(
                  " is damaged: its checksum is not the manifest's; rebuild it with joist reindex"));
    }
    PartBytes file = file();
    PartIndex chunks = of.index(from);
    file.checked(chunks, 0, 1).transferTo(OutputStream.nullOutputStream());
    return range ->
        file.checked(chunks, chunks.chunkFrom(range.start()), chunks.chunkFrom(range.end()));
  }

  /** Hadoop lets a MapFile be written in any comparator's order, and does not record which. */
  private final class Entries implements Index {
    private final KeyOrder order = records.keyType().order();
    private final Function<Range, InputStream> stored;
    private final ByteSink keys = new ByteSink();
    private final int[] keyStarts;
    private final long[] offsets;

    Entries(List<MapFiles.IndexEntry> entries, Function<Range, InputStream> stored) {
      this.stored = stored;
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
          .allMatch(
              i -> KeyOrder.compare(order, key(i - 1, new Slice()), key(i, new Slice())) <= 0);
    }

    boolean startsInOrder() throws IOException {
      try (KeyedRows rows = read(0, 1)) {
        Slice previous = null;
        ByteSink key = new ByteSink();
        for (int row = 0; row < CHECKED_ROWS && rows.next(key); row++) {
          if (previous != null && KeyOrder.compare(order, previous, key.slice()) > 0) {
            return false;
          }
          previous = Slice.of(key.toArray());
        }
        return true;
      }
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
      RowReader rows = records.decode(stored.apply(range), range);
      return data instanceof SequenceTable
          ? KeyedRows.ofTable(rows, records.keyType(), data.columns().size())
          : KeyedRows.ofRecords(rows, records.keyType());
    }
  }
}
