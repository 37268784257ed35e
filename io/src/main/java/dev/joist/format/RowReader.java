package dev.joist.format;

import dev.joist.core.row.Row;
import java.io.Closeable;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Reads the rows of one range of a file, in order. It reuses its buffers and its {@link Row}. */
public interface RowReader extends Closeable {
  /**
   * Moves to the next row, if there is one.
   *
   * @throws BadRowException for a row that cannot be read; the next call goes on after it
   * @throws dev.joist.BadDataException if the file is damaged, so that reading cannot go on
   * @throws MisplacedSplitException if this range does not join up with its neighbours
   */
  boolean next() throws IOException;

  /** The current row, valid until the reader moves. */
  Row row();

  /** The same rows in batches, for a reader that has not moved. Use either that or this. */
  default BatchReader batches() {
    return new SingleRowBatches(this);
  }

  /**
   * Why the current row may not be data, if there is a reason. It is a bad row unless a filter
   * leaves it out.
   */
  default @Nullable String suspicion() {
    return null;
  }

  /** The empty rows that it has passed over. */
  default long emptyRows() {
    return 0;
  }

  /** The decoded bytes read before the current row, or in all after the last. It always grows. */
  long offset();

  /** How far into the stored file the reader has come, roughly. For progress and estimates. */
  long storedPosition() throws IOException;

  /**
   * The error for a fault that the caller found in the current row. It names the file and the line
   * or offset, which may take a second pass over the file.
   *
   * @throws MisplacedSplitException if that shows the row not to be a real one
   */
  BadRowException fault(String problem) throws IOException;
}
