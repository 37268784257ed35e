package dev.joist.format.text;

import dev.joist.core.bytes.ByteSink;
import dev.joist.core.bytes.Slice;
import dev.joist.core.bytes.Words;
import dev.joist.format.Dialect;

/** The scanner of dialects that have an escape character. */
final class EscapedRow extends FieldRow {
  private final int escape;
  private final boolean escapesBareFields;
  private final boolean returnEndsRow;
  private final long delimiters;
  private final long escapes;
  private final long quotes;
  private UnescapeBuffer scratch = new UnescapeBuffer();

  EscapedRow(Dialect dialect, int columns) {
    super(dialect, columns);
    this.escape = dialect.escape();
    this.escapesBareFields = dialect.escapes() != Dialect.Escapes.IN_QUOTES;
    this.returnEndsRow = dialect.escapes() != Dialect.Escapes.MYSQL;
    this.delimiters = Bytes.spread(delimiter);
    this.escapes = Bytes.spread(escape);
    this.quotes = Bytes.spreadMark(quote);
  }

  @Override
  ScannedRow another() {
    EscapedRow other = new EscapedRow(dialect, columns());
    other.scratch = scratch;
    return other;
  }

  @Override
  void scan(byte[] bytes, int from, int limit) {
    begin(bytes, from);
    finish(scanField(from, limit), limit);
  }

  @Override
  void scanFromInsideQuotes(byte[] bytes, int from, int limit) {
    begin(bytes, from);
    finish(scanBare(scanQuoted(from, limit), limit), limit);
  }

  private void finish(int firstEnd, int limit) {
    int at = firstEnd;
    endField(at);
    while (at < limit && array[at] == delimiter) {
      at = scanField(at + 1, limit);
      endField(at);
    }
    end = at;
  }

  private int scanField(int from, int limit) {
    boolean opens = from < limit && array[from] == quote;
    quoted |= opens;
    return scanBare(opens ? scanQuoted(from + 1, limit) : from, limit);
  }

  /** Returns the end of the field. */
  private int scanBare(int from, int limit) {
    int at = find(delimiters, from, limit);
    while (at < limit && (array[at] == escape || (array[at] == '\r' && !returnEndsRow))) {
      at =
          find(
              delimiters,
              array[at] == escape && escapesBareFields ? afterEscape(at, limit) : at + 1,
              limit);
    }
    return at;
  }

  /** Returns the place after the closing quote, or else the limit. */
  private int scanQuoted(int from, int limit) {
    for (int at = find(quotes, from, limit); at < limit; at = find(quotes, at, limit)) {
      byte next = at + 1 < limit ? array[at + 1] : delimiter;
      if (array[at] == escape) {
        at = afterEscape(at, limit);
      } else if (array[at] != quote) {
        innerBreaks += array[at++] == '\r' && next == '\n' ? 0 : 1;
      } else if (next == quote) {
        at += 2;
      } else {
        if (next != delimiter && !Bytes.isBreak(next) && fieldWithTextAfterQuote == 0) {
          fieldWithTextAfterQuote = fields + 1;
        }
        return at + 1;
      }
    }
    unclosed = true;
    return limit;
  }

  private int afterEscape(int at, int limit) {
    if (at + 1 == limit || array[at + 1] < 0) {
      return at + 1;
    }
    innerBreaks += array[at + 1] == '\n' ? 1 : 0;
    return at + 2;
  }

  /** The first line break, escape or byte of a pattern, or else the limit. */
  private int find(long pattern, int from, int limit) {
    for (int at = from; ; at += Long.BYTES) {
      long word = Bytes.word(array, at, limit);
      ascii &= (word & Words.HIGH_BITS) == 0;
      long stop = Bytes.firstBreakOr(word, pattern) | Bytes.every(word, escapes);
      if (stop != 0) {
        return at + Bytes.index(stop);
      }
    }
  }

  @Override
  boolean isSound() {
    return fits() && !RowMender.isEndMark(whole());
  }

  @Override
  int bound(int number) {
    return bounds[number];
  }

  @Override
  public Slice text(int column) {
    int from = bounds[column] + 1;
    int to = bounds[column + 1];
    if (isNullWord(from, to)) {
      return view.set(array, from, 0);
    }
    if (to - from >= 2 && array[from] == quote) {
      return unescape(from + 1, to - 1, quote);
    }
    return escapesBareFields ? unescape(from, to, Dialect.NONE) : view.set(array, from, to - from);
  }

  private Slice unescape(int from, int to, int doubled) {
    if (Bytes.findBreakOr(escapes, quotes, array, from, to) == to) {
      return view.set(array, from, to - from);
    }
    ByteSink unescaped = scratch.emptied();
    for (int at = from; at < to; ) {
      if (array[at] == escape && at + 1 < to) {
        at = EscapeSequences.read(dialect, array, at + 1, to, unescaped);
      } else {
        unescaped.write(array[at]);
        at += array[at] == doubled ? 2 : 1;
      }
    }
    return view.set(unescaped.array(), 0, unescaped.size());
  }
}
