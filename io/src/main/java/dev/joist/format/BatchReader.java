package dev.joist.format;

import dev.joist.core.batch.Batch;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** Reads the rows of one range of a file in batches, in order. It reuses its {@link Batch}. */
public interface BatchReader extends Closeable {
  /**
   * The next batch, which has at least one row; null at the end. It is valid until the next call.
   *
   * @throws BadRowException for a row that cannot be read, once all rows before it have been given;
   *     the next call goes on after it
   * @throws dev.joist.BadDataException if the file is damaged, so that reading cannot go on
   * @throws MisplacedSplitException if this range does not join up with its neighbours
   */
  @Nullable Batch next() throws IOException;

  /**
   * {@link RowReader#offset} for a row of the current batch. After the last batch, ask for row 0.
   */
  long offset(int row);

  /** See {@link RowReader#storedPosition}. */
  long storedPosition() throws IOException;

  /** The same at a row of the current batch, if the reader can tell that more closely. */
  default long storedPosition(int row) throws IOException {
    return storedPosition();
  }

  /** {@link RowReader#fault} for a row of the current batch, which may no longer be selected. */
  BadRowException fault(int row, String problem) throws IOException;

  /** How many rows of the file precede the current batch, for {@link Format.Trait#NUMBERS_ROWS}. */
  default OptionalLong firstRow() {
    return OptionalLong.empty();
  }

  /** See {@link RowReader#suspicion}. A suspect row has a batch to itself. */
  default @Nullable String suspicion() {
    return null;
  }

  /** The empty rows that it has passed over. */
  default long emptyRows() {
    return 0;
  }

  /**
   * Lets it pass over rows that one of these bounds rules out. It is called before the first batch.
   * The bounds were made at run time, and may tighten while it reads. Offsets do not depend on
   * them.
   */
  default void skipUnless(List<Needs.Bound> bounds) {}

  /** The rows that it has passed over for {@link #skipUnless}. */
  default long skippedRows() {
    return 0;
  }

  /** The rows that it has passed over for the bounds of its file's {@link Needs}. */
  default long ruledOutRows() {
    return 0;
  }

  /** Decodes what it has put off of the current batch, so that no use of a column can fail. */
  default void decodeColumns() throws IOException {}

  /** The same rows one by one. Use either that or this. */
  default RowReader rows() {
    return new RowsOfBatches(this);
  }
}
