package dev.joist.lookup;

import dev.joist.core.bytes.Slice;
import dev.joist.format.DataFile;
import dev.joist.format.Layout;
import dev.joist.format.Part;
import dev.joist.format.PartIndex;
import dev.joist.format.Range;
import dev.joist.format.manifest.PartFile;
import dev.joist.format.sequence.SequenceDataFile;
import dev.joist.format.sequence.SequenceTable;
import dev.joist.options.Input;
import dev.joist.schema.RowKey;
import dev.joist.storage.Storage;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** A part of a dataset. Its stretches are its chunks, each checked before it is parsed. */
final class DatasetPart extends SortedPart {
  private final Path folder;
  private final Layout layout;
  private final Part part;
  private final Input input;
  private final RowKey key;
  private final Slice first;
  private final Slice last;

  DatasetPart(Storage storage, Path folder, Layout layout, Part part, Input input, RowKey key) {
    super(storage, layout.dataOf(new Path(folder, part.name())));
    this.folder = folder;
    this.layout = layout;
    this.part = part;
    this.input = input;
    this.key = key;
    this.first = Slice.of(part.firstKeyBytes());
    this.last = Slice.of(part.lastKeyBytes());
  }

  @Override
  boolean isBelow(KeyRange range) {
    return part.records() == 0 || range.startsAfter(last);
  }

  @Override
  boolean isAbove(KeyRange range) {
    return part.records() == 0 || range.endsBefore(first);
  }

  @Override
  Index load(Storage from) throws IOException {
    PartFile opened = (PartFile) PartFile.open(from, folder, layout, part, input.options()).data();
    DataFile decoder = opened.decoder();
    PartIndex chunks = opened.index(from);
    PartBytes file = file();
    int end = chunks.size();
    while (end > 1 && chunks.rows(end - 1) == 0) {
      end--;
    }
    // The decoder was made from the header or the footer, so both must be sound.
    file.checked(chunks, 0, 1).transferTo(OutputStream.nullOutputStream());
    file.checked(chunks, end, chunks.size()).transferTo(OutputStream.nullOutputStream());
    SequenceDataFile keyed =
        opened.decoder() instanceof SequenceTable
            ? SequenceTable.under(opened)
                .filter(records -> records.header().keyClass().equals(layout.keyClass()))
                .orElse(null)
            : null;
    return new Chunks(chunks, end - 1, file, decoder, keyed);
  }

  /**
   * Stretch n is entry n + 1 of the index, whose first entry is the header. A footer has no rows
   * and no key, and is no stretch.
   */
  private final class Chunks implements Index {
    private final PartIndex chunks;
    private final int stretches;
    private final PartBytes file;
    private final DataFile decoder;

    /** The records under a table, if their keys are the dataset's. */
    private final @Nullable SequenceDataFile keyed;

    Chunks(
        PartIndex chunks,
        int stretches,
        PartBytes file,
        DataFile decoder,
        @Nullable SequenceDataFile keyed) {
      this.chunks = chunks;
      this.stretches = stretches;
      this.file = file;
      this.decoder = decoder;
      this.keyed = keyed;
    }

    @Override
    public int stretches() {
      return stretches;
    }

    @Override
    public long offset(int stretch) {
      return chunks.offset(stretch + 1);
    }

    @Override
    public Slice key(int stretch, Slice into) {
      return chunks.firstKey(stretch + 1, into);
    }

    @Override
    public KeyedRows read(int from, int to) throws IOException {
      InputStream stored = file.checked(chunks, from + 1, to + 1);
      Range range = new Range(offset(from), offset(to));
      return keyed == null
          ? KeyedRows.of(decoder.decode(stored, range), key)
          : KeyedRows.ofTable(
              keyed.decode(stored, range), keyed.keyType(), layout.columns().size());
    }
  }
}
