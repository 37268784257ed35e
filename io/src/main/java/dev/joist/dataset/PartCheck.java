package dev.joist.dataset;

import dev.joist.BadDataException;
import dev.joist.core.block.KeyedRecord;
import dev.joist.core.bytes.ByteSink;
import dev.joist.core.bytes.Slice;
import dev.joist.core.partition.Partitioner;
import dev.joist.core.row.Row;
import dev.joist.core.sort.CurrentKey;
import dev.joist.format.DataFile;
import dev.joist.format.Layout;
import dev.joist.format.OpenedFile;
import dev.joist.format.Part;
import dev.joist.format.PartIndex;
import dev.joist.format.Range;
import dev.joist.format.RowReader;
import dev.joist.format.manifest.Manifest;
import dev.joist.format.manifest.PartFile;
import dev.joist.format.sequence.MapFiles;
import dev.joist.format.sequence.SequenceFormat;
import dev.joist.options.ReadOptions;
import dev.joist.schema.RowKey;
import dev.joist.schema.RowKeyEncoder;
import dev.joist.schema.Schema;
import dev.joist.storage.SharedFile;
import dev.joist.storage.Storage;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** Checks one part of a dataset: its bytes, then its rows against its index and the manifest. */
final class PartCheck {
  private final Storage storage;
  private final Path folder;
  private final Layout layout;
  private final Part part;
  private final int number;
  private final int parts;
  private final Path data;
  private final Path indexFile;
  private @Nullable RowKey provenKey;

  PartCheck(Storage storage, Path folder, Manifest manifest, int number) {
    this.storage = storage;
    this.folder = folder;
    this.layout = manifest.layout();
    this.part = manifest.parts().get(number);
    this.number = number;
    this.parts = manifest.parts().size();
    this.data = layout.dataOf(new Path(folder, part.name()));
    this.indexFile = PartIndex.path(folder, part);
  }

  /** A check for each part of a dataset, in their order. */
  static List<PartCheck> all(Storage storage, Path folder, Manifest manifest) {
    return IntStream.range(0, manifest.parts().size())
        .mapToObj(number -> new PartCheck(storage, folder, manifest, number))
        .toList();
  }

  Findings run() {
    List<Findings> all = new ArrayList<>();
    all.add(Findings.of(data, this::bytes));
    all.add(Findings.of(indexFile, this::index));
    if (Findings.sum(all).problems().isEmpty()) {
      all.add(Findings.of(data, this::rows));
    }
    if (layout.format() == SequenceFormat.MAPFILE) {
      Path mapIndex = new Path(data.getParent(), MapFiles.INDEX);
      all.add(Findings.of(mapIndex, () -> checksum(mapIndex, part.mapIndexCrc())));
    }
    return Findings.sum(all);
  }

  /** The key, once all rows have been found in its order and the manifest right about them. */
  @Nullable RowKey provenKey() {
    return provenKey;
  }

  private Findings bytes() throws IOException {
    PartFile.open(storage, folder, layout, part, ReadOptions.DEFAULT);
    return checksum(data, part.crc());
  }

  private Findings index() throws IOException {
    PartIndex.read(storage, folder, part);
    return Findings.NONE;
  }

  private Findings checksum(Path file, int expected) throws IOException {
    if (Part.crcOf(storage, file) != expected) {
      throw damaged(file, "its checksum is not the manifest's");
    }
    return Findings.NONE;
  }

  private Findings rows() throws IOException {
    OpenedFile table = PartFile.open(storage, folder, layout, part, ReadOptions.DEFAULT);
    PartFile opened = (PartFile) table.data();
    PartIndex index = opened.index(storage);
    DataFile decoder = opened.decoder();
    RowKey key = layout.rowKey(table.schema());
    Keys keys = new Keys(key);
    try (SharedFile file = SharedFile.open(storage, data)) {
      header(index.checked(file, data, 0, 1), table.schema());
      if (!key.canEncode()) {
        // Its keys cannot be made again, so the checksums must do.
        return Findings.sound(part.records());
      }
      for (int chunk = 1; chunk < index.size(); chunk++) {
        Range range = new Range(index.offset(chunk), index.offset(chunk + 1));
        try (RowReader rows = decoder.decode(index.checked(file, data, chunk, chunk + 1), range)) {
          chunk(rows, keys, index, chunk);
        }
      }
    }
    Slice first = index.size() > 1 ? index.firstKey(1, new Slice()) : new Slice();
    if (!first.contentEquals(part.firstKeyBytes())
        || !keys.encoded.slice().contentEquals(part.lastKeyBytes())) {
      throw wrongManifest("first or last key");
    }
    provenKey = key;
    return Findings.sound(part.records());
  }

  /** The manifest has no checksum of its own, so the columns that it names are compared. */
  private void header(InputStream stored, Schema schema) throws IOException {
    if (!layout.format().agrees(layout, schema, stored)) {
      throw wrongManifest("columns");
    }
  }

  private void chunk(RowReader rows, Keys keys, PartIndex index, int chunk) throws IOException {
    long count = 0;
    for (; rows.next(); count++) {
      try {
        keys.add(rows.row());
      } catch (BadDataException e) {
        throw rows.fault(e.text());
      }
      if (count == 0 && keys.encoded.slice().compare(index.firstKey(chunk, new Slice())) != 0) {
        throw damaged(indexFile, "it has the wrong key for offset " + index.offset(chunk));
      }
    }
    if (count != index.rows(chunk)) {
      throw damaged(
          indexFile,
          "it counts %,d rows at offset %d, where there are %,d"
              .formatted(index.rows(chunk), index.offset(chunk), count));
    }
  }

  /** Follows the keys of the part. With no key in the manifest they are all empty. */
  private final class Keys {
    final ByteSink encoded = new ByteSink();
    private final RowKey key;
    private final RowKeyEncoder encoder;
    private final CurrentKey current;
    private final @Nullable Partitioner buckets;
    private final KeyedRecord record = new KeyedRecord();

    Keys(RowKey key) {
      this.key = key;
      this.encoder = key.encoder();
      this.current = new CurrentKey(key.order());
      this.buckets =
          layout.partitioning().isHash() ? layout.partitioning().buckets(key, parts) : null;
    }

    void add(Row row) {
      encoded.clear();
      encoder.encode(row, encoded);
      record.setKey(encoded, encoded.size());
      if (current.isAfter(record)) {
        throw new BadDataException(
            "the key '%s' comes after '%s', so the part is not sorted"
                .formatted(key.describe(encoded.slice()), key.describe(current.bytes())));
      }
      if (current.moveTo(record) && buckets != null && buckets.partition(record) != number) {
        throw new BadDataException(
            "the key '%s' belongs in %s"
                .formatted(
                    key.describe(encoded.slice()),
                    layout.partName(buckets.partition(record), parts)));
      }
    }
  }

  private BadDataException wrongManifest(String what) {
    return damaged(
        new Path(folder, Manifest.FILE), "it has the wrong " + what + " for " + part.name());
  }

  private static BadDataException damaged(Path file, String problem) {
    return new BadDataException(Storage.display(file) + " is damaged: " + problem);
  }
}
