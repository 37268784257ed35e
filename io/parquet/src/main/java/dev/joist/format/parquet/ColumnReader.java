package dev.joist.format.parquet;

import dev.joist.core.batch.Selection;
import dev.joist.core.batch.Vector;
import java.io.IOException;

/** Gives one column of a file as vectors, a batch of rows at a time. */
interface ColumnReader {
  /** Moves to the start of a range, whose pages may reach up to {@code limit} in the file. */
  void open(RowSpan range, long limit) throws IOException;

  /** The most rows that the next batch can have; at least one, while the range has any. */
  int available() throws IOException;

  /** The next so many rows, which are right where they are selected. It does not move on. */
  Vector read(int rows, Selection selection) throws IOException;

  /** The same for all of them, in a vector that leaves that of {@link #read} as it is. */
  Vector readAll(int rows) throws IOException;

  /** Moves past so many rows, whether they have been read or not. */
  void skip(long rows) throws IOException;
}
