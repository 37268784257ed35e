package dev.joist.source.sample;

import dev.joist.format.BadRowException;
import dev.joist.format.ForwardingReader;
import dev.joist.format.RowReader;
import java.io.IOException;

/** Ends before the first row that a limit does not admit. */
class LimitedReader extends ForwardingReader {
  /** Whether a row is wanted. */
  @FunctionalInterface
  interface Limit {
    boolean admits(long offset);
  }

  private final long base;
  private final Limit limit;
  private long stored;
  private long decoded;
  private boolean cut;

  /** Its offsets are the reader's plus {@code base}, but the limit sees the reader's own. */
  LimitedReader(RowReader reader, long base, Limit limit) {
    super(reader);
    this.base = base;
    this.limit = limit;
  }

  @Override
  public boolean next() throws IOException {
    boolean more;
    try {
      more = source.next();
    } catch (BadRowException e) {
      if (advanced()) {
        throw e;
      }
      return false;
    }
    if (more) {
      return advanced();
    }
    note();
    return false;
  }

  private boolean advanced() throws IOException {
    cut = !limit.admits(source.offset());
    if (cut) {
      note();
    }
    return !cut;
  }

  private void note() throws IOException {
    stored = source.storedPosition();
    decoded = source.offset();
  }

  /** Whether the limit ended it, and not the end of the rows. */
  boolean wasCut() {
    return cut;
  }

  /** The reader's stored position when this ended. */
  long storedEnd() {
    return stored;
  }

  /** The reader's offset when this ended, which is where its last row ends. */
  long decodedEnd() {
    return decoded;
  }

  @Override
  public long offset() {
    return base + source.offset();
  }
}
