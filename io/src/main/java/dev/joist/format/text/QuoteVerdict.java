package dev.joist.format.text;

import static dev.joist.Wording.mark;

import dev.joist.BadDataException;
import dev.joist.engine.PlanAgainException;
import dev.joist.format.Dialect;
import java.io.IOException;

/**
 * Whether the quotes of a TSV enclose fields or are ordinary characters. Programs differ, so the
 * rows must tell: the first row from the top that fits only one of the readings decides. If both
 * fit all rows, quotes enclose fields, unless the readings end rows in different places. The
 * verdict depends on the text alone.
 */
enum QuoteVerdict {
  QUOTED,
  LITERAL,
  /** The rows that were looked at do not tell, and there are more. */
  OPEN;

  /** Some TSV turned out literal below its head, so each must be settled before a job reads it. */
  enum Lesson implements PlanAgainException.Lesson {
    SETTLE_FIRST
  }

  /** How far the verdict at opening looks. */
  static final long HEAD_BYTES = 64 << 10;

  /**
   * Looks at the rows that start within so many bytes.
   *
   * @param window at the header, or at the first row if there is none
   * @throws BadDataException if the file can be read in both ways
   */
  static QuoteVerdict of(Window window, Head head, long bytes) throws IOException {
    FieldRow row = FieldRow.of(Dialect.TSV, 0);
    FieldRow line = FieldRow.of(Dialect.TSV.withoutQuotes(), 0);
    long start = window.offset();
    int literalWidth = head.columns().size();
    long lines = head.top().lines();
    long doubtful = 0;
    for (; window.require(1); lines += 1 + row.innerBreaks) {
      if (window.offset() - start >= bytes) {
        return OPEN;
      }
      boolean whole = window.scan(row) && row.isWellQuoted();
      if (row.quoted) {
        boolean quotedFits = whole && head.admits(row, head.columns().size());
        line.scan(window.array, row.start, row.end);
        literalWidth =
            window.offset() == start && head.top().setsWidth() ? line.fields : literalWidth;
        boolean literalFits = head.admits(line, literalWidth);
        while (quotedFits && literalFits && line.end < row.end) {
          line.scan(window.array, Bytes.afterBreak(window.array, line.end, row.end), row.end);
          literalFits = line.isBlank() || head.admits(line, literalWidth);
        }
        if (quotedFits != literalFits || !whole) {
          return literalFits ? LITERAL : QUOTED;
        }
        doubtful = doubtful == 0 && quotedFits && row.innerBreaks > 0 ? lines + 1 : doubtful;
      } else if (literalWidth != head.columns().size() && !row.isBlank()) {
        return head.admits(row, literalWidth) ? LITERAL : QUOTED;
      }
      window.position = Bytes.afterBreak(window.array, row.end, window.limit);
    }
    if (doubtful > 0) {
      throw new BadDataException(
          mark("%s, line %d: cannot tell whether a quote opens a field of several lines or is an ordinary character; say --quote '\"' or --quote none")
              .formatted(window.file, doubtful));
    }
    return QUOTED;
  }
}
