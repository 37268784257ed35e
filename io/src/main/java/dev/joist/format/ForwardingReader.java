package dev.joist.format;

import dev.joist.core.row.Row;
import java.io.IOException;

/**
 * A reader that takes its rows from another, and so has that one's place in the file and its way to
 * name a fault.
 */
public abstract class ForwardingReader implements RowReader {
  protected final RowReader source;

  protected ForwardingReader(RowReader source) {
    this.source = source;
  }

  @Override
  public Row row() {
    return source.row();
  }

  @Override
  public long offset() {
    return source.offset();
  }

  @Override
  public final long storedPosition() throws IOException {
    return source.storedPosition();
  }

  @Override
  public BadRowException fault(String problem) throws IOException {
    return source.fault(problem);
  }

  @Override
  public final void close() throws IOException {
    source.close();
  }
}
