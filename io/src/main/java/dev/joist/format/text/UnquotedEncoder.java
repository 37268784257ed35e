package dev.joist.format.text;

import static dev.joist.Wording.mark;

import dev.joist.BadDataException;
import dev.joist.core.bytes.ByteSink;
import dev.joist.core.bytes.Slice;
import dev.joist.core.row.Row;
import java.util.Arrays;

/** Writes the formats that have no quoting, and so cannot hold every value. */
final class UnquotedEncoder {
  private static final long TABS = Bytes.spread('\t');

  private final int[] columns;
  private final boolean keyThenValue;
  private ByteSink out = new ByteSink();

  UnquotedEncoder(int[] columns) {
    this.columns = columns.clone();
    this.keyThenValue = Arrays.equals(columns, new int[] {0, 1});
  }

  Slice line(Row row) {
    if (columns.length == 1) {
      return oneLine(row, columns[0]);
    }
    out = Bytes.emptied(out);
    for (int i = 0; i < columns.length; i++) {
      if (i > 0) {
        out.write('\t');
      }
      out.write(oneLine(row, columns[i]));
    }
    return out.slice();
  }

  private static Slice oneLine(Row row, int column) {
    Slice text = row.text(column);
    if (!(row instanceof LineRow)
        && Bytes.findBreak(text.array(), text.start(), text.end()) < text.end()) {
      throw cannotHold("the value " + text.quoted() + " has a line break");
    }
    return text;
  }

  Slice keyValue(Row row) {
    if (keyThenValue && row instanceof LineRow.KeyValue read && read.delimiter == '\t') {
      return read.whole();
    }
    if (columns.length > 0) {
      Slice key = oneLine(row, columns[0]);
      if (Bytes.findBreakOr(TABS, TABS, key.array(), key.start(), key.end()) < key.end()) {
        throw cannotHold("the key " + key.quoted() + " has a tab");
      }
    }
    Slice line = line(row);
    // An empty line would be passed over as blank.
    return line.length() == 0 ? Slice.of("\t") : line;
  }

  private static BadDataException cannotHold(String problem) {
    return new BadDataException(
        problem + mark(", which this output format cannot hold; write it with --format csv"));
  }

  Slice tera(Row row) {
    if (keyThenValue && row instanceof TeraReader read) {
      return read.whole();
    }
    if (columns.length != 2) {
      throw cannotHold("the row has " + columns.length + " columns, not a key and a value");
    }
    out.clear();
    out.write(sized("key", row.text(columns[0]), TeraReader.KEY_BYTES));
    out.write(sized("value", row.text(columns[1]), TeraReader.RECORD_BYTES - TeraReader.KEY_BYTES));
    return out.slice();
  }

  private static Slice sized(String what, Slice text, int bytes) {
    if (text.length() != bytes) {
      throw cannotHold(
          "the %s %s has %d bytes, not %d".formatted(what, text.quoted(), text.length(), bytes));
    }
    return text;
  }
}
