package dev.joist.text;

import dev.joist.BadDataException;
import dev.joist.bytes.Slice;
import dev.joist.format.Row;

/** Turns the payloads of {@link TextEncoders#delimited} back into rows, without copying. */
public final class RowParser {
  private final DelimitedRow row;

  /** A parser of payloads with so many columns. */
  public RowParser(Dialect dialect, int columns) {
    // An empty payload is one empty field, and also what no columns give.
    row = new DelimitedRow(dialect, Math.max(1, columns));
  }

  /** The row: the same object on every call, valid while the payload's bytes are. */
  public Row parse(Slice payload) {
    row.scan(payload.array(), payload.start(), payload.end());
    if (!row.fits() || row.end != payload.end()) {
      throw new BadDataException(
          payload.quoted() + " is not one row of " + row.columns() + " fields");
    }
    return row;
  }
}
