package dev.joist.format.text;

import dev.joist.core.bytes.Slice;
import dev.joist.core.bytes.Words;
import dev.joist.format.Dialect;
import org.jspecify.annotations.Nullable;

/** A row that is one line, with no quoting. */
abstract sealed class LineRow extends ScannedRow {
  @Override
  final void scan(byte[] bytes, int from, int limit) {
    array = bytes;
    start = from;
    long seen = 0;
    for (int at = from; ; at += Long.BYTES) {
      long word = Bytes.word(bytes, at, limit);
      seen |= word;
      long stop = Bytes.firstBreak(word);
      if (stop != 0) {
        end = at + Bytes.index(stop);
        ascii = (seen & Words.HIGH_BITS) == 0;
        return;
      }
    }
  }

  @Override
  final boolean isSound() {
    return true;
  }

  @Override
  final @Nullable String problem() {
    return null;
  }

  /** The line is the one column, and an empty line is a row like any other. */
  static final class Whole extends LineRow {
    @Override
    ScannedRow another() {
      return new Whole();
    }

    @Override
    boolean isBlank() {
      return false;
    }

    @Override
    public Slice text(int column) {
      return whole();
    }
  }

  /** A key up to the first delimiter, then a value, which is empty if there is no delimiter. */
  static final class KeyValue extends LineRow {
    final byte delimiter;

    KeyValue(Dialect dialect) {
      this(dialect.delimiter());
    }

    private KeyValue(byte delimiter) {
      this.delimiter = delimiter;
    }

    @Override
    ScannedRow another() {
      return new KeyValue(delimiter);
    }

    @Override
    boolean isBlank() {
      return start == end;
    }

    @Override
    public Slice text(int column) {
      long pattern = Bytes.spread(delimiter);
      int keyEnd = Bytes.findBreakOr(pattern, pattern, array, start, end);
      int from = column == 0 ? start : Math.min(keyEnd + 1, end);
      return view.set(array, from, (column == 0 ? keyEnd : end) - from);
    }
  }

  /** The columns of a layout, without their padding, then the whole line. */
  static final class Fixed extends LineRow {
    private final FixedLayout layout;
    private final Encoding encoding;

    Fixed(FixedLayout layout, Encoding encoding) {
      this.layout = layout;
      this.encoding = encoding;
    }

    @Override
    ScannedRow another() {
      return new Fixed(layout, encoding);
    }

    @Override
    boolean isBlank() {
      return FieldRow.isBlank(array, start, end, (byte) ' ');
    }

    @Override
    public Slice text(int column) {
      if (column == layout.spans().size()) {
        return whole();
      }
      FixedLayout.Span span = layout.spans().get(column);
      int from = skipCharacters(start, span.first() - 1);
      int to = skipCharacters(from, span.last() - span.first() + 1);
      while (from < to && Bytes.isSpace(array[from])) {
        from++;
      }
      while (to > from && Bytes.isSpace(array[to - 1])) {
        to--;
      }
      return view.set(array, from, to - from);
    }

    private int skipCharacters(int from, int count) {
      if (ascii || encoding.isBytes()) {
        return from + Math.min(count, end - from);
      }
      int at = from;
      for (int left = count; left > 0 && at < end; left--) {
        do {
          at++;
        } while (at < end && (array[at] & 0xC0) == 0x80);
      }
      return at;
    }
  }
}
