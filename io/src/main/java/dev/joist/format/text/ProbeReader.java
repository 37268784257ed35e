package dev.joist.format.text;

import dev.joist.BadDataException;
import dev.joist.format.BadRowException;
import dev.joist.format.ForwardingReader;
import dev.joist.format.RowReader;
import java.io.IOException;

/** Reads for a sample: it passes over bad rows, and ends at damage. The real read reports both. */
final class ProbeReader extends ForwardingReader {
  /** After so many bad rows on end, the probe has lost its footing. */
  private static final int PATIENCE = 100;

  ProbeReader(RowReader rows) {
    super(rows);
  }

  @Override
  public boolean next() throws IOException {
    for (int bad = 0; bad < PATIENCE; bad++) {
      try {
        return source.next();
      } catch (BadDataException e) {
        if (!(e instanceof BadRowException)) {
          break;
        }
      }
    }
    return false;
  }
}
