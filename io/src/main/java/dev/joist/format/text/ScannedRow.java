package dev.joist.format.text;

import dev.joist.core.bytes.Slice;
import dev.joist.core.row.Row;
import org.jspecify.annotations.Nullable;

/** A row of line-based text, which finds its own end and fields in a buffer. */
abstract sealed class ScannedRow implements Row permits FieldRow, LineRow {
  final Slice view = new Slice();
  byte[] array = new byte[0];
  int start;
  int end;

  /** The line breaks that are inside quotes or escaped. */
  int innerBreaks;

  /** True only if every byte is ASCII. It may be false even so. */
  boolean ascii;

  /** Whether a field starts with a quote. */
  boolean quoted;

  /** Whether the scan ended inside quotes. */
  boolean unclosed;

  /** Takes the row at {@code from}, which ends at a line break or at {@code limit}. */
  abstract void scan(byte[] bytes, int from, int limit);

  /** A scanner like this one, for another row of a batch. */
  abstract ScannedRow another();

  /** Whether this is filler, which people's files have and which holds no data. */
  abstract boolean isBlank();

  /** Whether the row has the right shape, and nothing in it calls for a second look. */
  abstract boolean isSound();

  /** What is wrong with the row's shape, if anything. */
  abstract @Nullable String problem();

  /** The row as it stands, without its line end. */
  final Slice whole() {
    return view.set(array, start, end - start);
  }
}
