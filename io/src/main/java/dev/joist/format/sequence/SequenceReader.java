package dev.joist.format.sequence;

import dev.joist.BadDataException;
import dev.joist.core.bytes.ByteSink;
import dev.joist.core.bytes.Slice;
import dev.joist.format.BadRowException;
import dev.joist.format.RowReader;
import dev.joist.storage.Storage;
import dev.joist.writable.SequenceRow;
import dev.joist.writable.WritableRow;
import dev.joist.writable.WritableType;
import java.io.IOException;

/** Records as rows, and damage as errors that name the file and offset. */
class SequenceReader implements RowReader, WritableRow {
  /** How a reader finds its first record. */
  enum Start {
    /** A record or marker starts where the input is. */
    HERE,
    NEXT_MARKER,
    /** The range holds no records. */
    NOWHERE
  }

  private final SequenceDataFile file;
  private final Records records;
  private final SequenceRow row;
  private Start start;
  private long offset;
  private long nextOffset;

  SequenceReader(SequenceDataFile file, Records records, Start start) {
    this.file = file;
    this.records = records;
    this.start = start;
    this.row = new SequenceRow(file.keyType(), file.valueType());
  }

  @Override
  public boolean next() throws IOException {
    offset = nextOffset;
    Start from = start;
    start = Start.NOWHERE;
    try {
      if (from == Start.NOWHERE
          || (from == Start.NEXT_MARKER && !records.seekMarker())
          || !records.next()) {
        return false;
      }
      check(file.keyType(), records.key);
      check(file.valueType(), records.value);
    } catch (IOException e) {
      throw DamageException.located(file.path(), records.place, e);
    }
    start = Start.HERE;
    row.set(records.key, records.value);
    nextOffset += Records.OVERHEAD + records.key.length() + records.value.length();
    return true;
  }

  /** Most files have no checksum, so this is often the only sign of a damaged length. */
  private static void check(WritableType type, Slice serialized) throws DamageException {
    if (!type.fits(serialized)) {
      throw new DamageException(
          "a record's " + serialized.length() + " bytes are not a serialized " + type.className());
    }
  }

  /** Where the current record, or its block, starts: an offset for a MapFile's index. */
  long place() {
    return records.place;
  }

  /** Whether a marker stands at {@link #place}. */
  boolean isAtMarker() {
    return records.lastMarker == records.place;
  }

  @Override
  public WritableRow row() {
    return this;
  }

  @Override
  public Slice serialized(int column) {
    return row.serialized(column);
  }

  @Override
  public Slice text(int column) {
    try {
      return row.text(column);
    } catch (BadDataException e) {
      BadRowException located = fault(e.text());
      located.initCause(e);
      throw located;
    }
  }

  @Override
  public long offset() {
    return offset;
  }

  @Override
  public long storedPosition() {
    return records.storedPosition();
  }

  @Override
  public BadRowException fault(String problem) {
    ByteSink line = new ByteSink();
    describe(file.keyType(), records.key, line);
    line.write('\t');
    describe(file.valueType(), records.value, line);
    return new BadRowException(
        Storage.display(file.path()), "offset " + records.place, problem, line.toArray());
  }

  private static void describe(WritableType type, Slice serialized, ByteSink out) {
    try {
      type.toText(serialized, out);
    } catch (BadDataException e) {
      out.write(serialized);
    }
  }

  @Override
  public void close() throws IOException {
    records.close();
  }
}
