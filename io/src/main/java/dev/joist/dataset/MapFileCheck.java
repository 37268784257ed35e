package dev.joist.dataset;

import static dev.joist.Wording.mark;

import dev.joist.BadDataException;
import dev.joist.core.block.KeyedRecord;
import dev.joist.core.bytes.ByteSink;
import dev.joist.core.sort.CurrentKey;
import dev.joist.core.sort.RecordOrder;
import dev.joist.format.Range;
import dev.joist.format.RowReader;
import dev.joist.format.sequence.MapFiles;
import dev.joist.format.sequence.SequenceDataFile;
import dev.joist.storage.SharedFile;
import dev.joist.storage.Storage;
import dev.joist.writable.WritableRow;
import dev.joist.writable.WritableType;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.fs.Path;

/** Checks a MapFile that has no manifest: the order of its records, and its index against them. */
final class MapFileCheck {
  private final Storage storage;
  private final Path folder;
  private final Path index;

  MapFileCheck(Storage storage, Path folder) {
    this.storage = storage;
    this.folder = folder;
    this.index = new Path(folder, MapFiles.INDEX);
  }

  Findings run() {
    Findings records = Findings.of(new Path(folder, MapFiles.DATA), this::records);
    // Against damaged data, a sound index would look wrong too.
    return records.problems().isEmpty()
        ? Findings.sum(List.of(records, Findings.of(index, () -> index(records.rows()))))
        : records;
  }

  private Findings records() throws IOException {
    SequenceDataFile data = MapFiles.openData(storage, folder);
    WritableType type = data.keyType();
    if (!type.isPresent()) {
      return Findings.sum(
          List.of(
              Findings.sound(Verifier.countRows(storage, data)),
              Findings.note(
                  mark("the order of the keys was not checked; give the jar of %s with --classpath")
                      .formatted(type.className()))));
    }
    CurrentKey current = new CurrentKey(new RecordOrder(type.order()));
    ByteSink key = new ByteSink();
    KeyedRecord record = new KeyedRecord();
    long count = 0;
    try (RowReader rows = data.readFrom(storage, 0)) {
      for (; rows.next(); count++) {
        key.clear();
        type.toKey(((WritableRow) rows.row()).serialized(0), key);
        if (current.isAfter(record.setKey(key, key.size()))) {
          throw rows.fault(
              "the key %s is lower than the one before it, but a MapFile's keys must ascend"
                  .formatted(rows.row().text(0).quoted()));
        }
        current.moveTo(record);
      }
    }
    return Findings.sound(count);
  }

  /** Each entry's key must be met between its offset and the next higher one. */
  private Findings index(long records) throws IOException {
    List<MapFiles.IndexEntry> entries = MapFiles.readIndex(storage, folder);
    if (entries.isEmpty() && records > 0) {
      throw wrong("it has no entries");
    }
    SequenceDataFile data = MapFiles.openData(storage, folder);
    try (SharedFile file = SharedFile.open(storage, data.path())) {
      for (int first = 0, end = 0; first < entries.size(); first = end) {
        long offset = entries.get(first).offset();
        while (end < entries.size() && entries.get(end).offset() == offset) {
          end++;
        }

        long stop = end < entries.size() ? entries.get(end).offset() : data.length();
        try (RowReader rows = data.decode(file.stream(offset, stop), new Range(offset, stop))) {
          if (!meets(rows, entries.subList(first, end))) {
            throw wrong("its key for offset " + offset + " is not there in the data");
          }
        }
      }
    }
    return Findings.NONE;
  }

  private static boolean meets(RowReader rows, List<MapFiles.IndexEntry> entries)
      throws IOException {
    int met = 0;
    try {
      while (met < entries.size() && rows.next()) {
        met +=
            ((WritableRow) rows.row()).serialized(0).compare(entries.get(met).key()) == 0 ? 1 : 0;
      }
    } catch (BadDataException noRecordStartsHere) {
      return false;
    }
    return met == entries.size();
  }

  private BadDataException wrong(String problem) {
    return new BadDataException(
        Storage.display(index)
            + " is damaged: "
            + problem
            + mark("; rebuild it with joist reindex"));
  }
}
