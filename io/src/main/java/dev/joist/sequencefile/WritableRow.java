package dev.joist.sequencefile;

import dev.joist.bytes.Slice;
import dev.joist.format.Row;

/** A record of a SequenceFile: column 0 is its key, and column 1 its value. */
public interface WritableRow extends Row {
  /** A column as its Writable wrote it, valid until the row moves. */
  Slice serialized(int column);
}
