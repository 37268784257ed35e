package dev.joist.format.text;

import dev.joist.core.bytes.Slice;
import dev.joist.core.bytes.Words;
import dev.joist.format.Dialect;

/** The scanner of CSV, TSV and all other dialects that have no escapes. */
final class DelimitedRow extends FieldRow {
  private final long delimiters;
  private final long quotes;

  /**
   * The bounds that a scan notes, besides the row's end: as many as have been asked of any row.
   * Counting the other delimiters is much quicker, and a job often needs only its key's fields.
   */
  private int noted;

  private UnescapeBuffer unescaped = new UnescapeBuffer();

  DelimitedRow(Dialect dialect, int columns) {
    super(dialect, columns);
    this.delimiters = Bytes.spread(delimiter);
    this.quotes = Bytes.spreadMark(quote);
  }

  @Override
  ScannedRow another() {
    DelimitedRow other = new DelimitedRow(dialect, columns());
    other.noted = noted;
    other.unescaped = unescaped;
    return other;
  }

  @Override
  void scan(byte[] bytes, int from, int limit) {
    begin(bytes, from);
    finish(scanUnquoted(from, limit), limit);
  }

  @Override
  void scanFromInsideQuotes(byte[] bytes, int from, int limit) {
    begin(bytes, from);
    finish(scanUnquoted(scanQuoted(from, limit), limit), limit);
  }

  private void finish(int stop, int limit) {
    int at = stop;
    while (at < limit && array[at] == quote) {
      boolean opens = at == start || array[at - 1] == delimiter;
      strayQuote |= !opens;
      quoted |= opens;
      at = scanUnquoted(opens ? scanQuoted(at + 1, limit) : at + 1, limit);
    }
    end = at;
    endField(at);
  }

  /**
   * Counts and notes the delimiters up to the next quote, line break or the limit, and returns that
   * place.
   */
  private int scanUnquoted(int from, int limit) {
    byte[] bytes = array;
    int[] marks = bounds;
    long pattern = delimiters;
    long quoting = quotes;
    int wanted = noted;
    int count = fields;
    long seen = 0;
    for (int at = from; ; at += Long.BYTES) {
      if (count >= wanted && (seen & Words.HIGH_BITS) == 0) {
        for (; at <= limit - Long.BYTES; at += Long.BYTES) {
          long word = Words.getLittleLong(bytes, at);
          long found = Bytes.everyInAscii(word, pattern);
          if (!Bytes.isPlain(word, found, quoting)) {
            break;
          }
          count += Bytes.count(found);
        }
      }
      long word = Bytes.word(bytes, at, limit);
      seen |= word;
      long stop = Bytes.firstBreakOr(word, quoting);
      long found = Bytes.every(word, pattern) & (stop - 1) & ~stop;
      for (; found != 0; found &= found - 1) {
        marks[Math.min(++count, marks.length - 1)] = at + Bytes.index(found);
      }

      if (stop != 0) {
        fields = count;
        ascii &= (seen & Words.HIGH_BITS) == 0;
        return at + Bytes.index(stop);
      }
    }
  }

  /** Returns the place after the closing quote, or else the limit. */
  private int scanQuoted(int from, int limit) {
    int at = findQuoteOrBreak(from, limit);
    while (at < limit) {
      byte next = at + 1 < limit ? array[at + 1] : delimiter;
      if (array[at] != quote) {
        innerBreaks += array[at] == '\r' && next == '\n' ? 0 : 1;
      } else if (next == quote) {
        at++;
      } else {
        if (next != delimiter && !Bytes.isBreak(next) && fieldWithTextAfterQuote == 0) {
          fieldWithTextAfterQuote = fields + 1;
        }
        return at + 1;
      }
      at = findQuoteOrBreak(at + 1, limit);
    }
    unclosed = true;
    return limit;
  }

  private int findQuoteOrBreak(int from, int limit) {
    long seen = 0;
    for (int at = from; ; at += Long.BYTES) {
      long word = Bytes.word(array, at, limit);
      seen |= word;
      long stop = Bytes.firstBreakOr(word, quotes);
      if (stop != 0) {
        ascii &= (seen & Words.HIGH_BITS) == 0;
        return at + Bytes.index(stop);
      }
    }
  }

  @Override
  public Slice text(int column) {
    int from = bound(column) + 1;
    int to = bound(column + 1);
    if (isNullWord(from, to)) {
      return view.set(array, from, 0);
    }
    return to - from >= 2 && array[from] == quote
        ? unquote(from + 1, to - 1)
        : view.set(array, from, to - from);
  }

  @Override
  int bound(int number) {
    if (number > noted && number != fields) {
      // With some to spare, or a row of many columns would be scanned once for each.
      noted = number + number / 16;
      scan(array, start, end);
    }
    return bounds[number];
  }

  private Slice unquote(int from, int to) {
    int at = from;
    while (at < to && array[at] != quote) {
      at++;
    }
    if (at == to) {
      return view.set(array, from, to - from);
    }
    byte[] out = unescaped.emptied().reserve(to - from);
    int size = 0;
    for (at = from; at < to; at += array[at] == quote ? 2 : 1) {
      out[size++] = array[at];
    }
    return view.set(out, 0, size);
  }
}
