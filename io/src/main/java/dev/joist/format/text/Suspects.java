package dev.joist.format.text;

import static dev.joist.Wording.mark;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joist.core.bytes.Slice;
import java.io.IOException;
import java.io.Serializable;
import java.util.Arrays;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Knows the rows that people's files have among their data, and that would spoil a sum or a count:
 * the header again, units below it, totals or a count of rows at the end.
 *
 * @param header the header's line as it stands
 * @param unitsRow the line of units below it; empty if there is none
 * @param skips whether such rows are left out, rather than refused
 */
record Suspects(Line header, Line unitsRow, boolean skips) implements Serializable {
  /** A row of totals has nothing below it but fewer blank bytes than this. */
  private static final int TAIL_BYTES = 256;

  private static final int LABEL_BYTES = 32;
  private static final Pattern TOTALS =
      Pattern.compile("(?i)\\s*((grand|sub) ?)?(totals?|sum):?\\s*");
  private static final Pattern ROW_COUNT = Pattern.compile("\\(\\d+ rows?( affected)?\\)");
  private static final byte[] MARK = "\uFEFF".getBytes(UTF_8);
  private static final String ADVICE =
      mark(
          "; say --suspect-rows skip to leave out such rows, or --suspect-rows keep if they are data");

  /** The bytes of a row. */
  static final class Line implements Serializable {
    static final Line NONE = new Line(new Slice());
    private final byte[] bytes;

    Line(Slice text) {
      this.bytes = text.toArray();
    }

    private boolean mayBe(int length, byte first) {
      return length == bytes.length && first == bytes[0];
    }

    private boolean is(FieldRow row, int from) {
      return bytes.length > 0 && Arrays.equals(row.array, from, row.end, bytes, 0, bytes.length);
    }
  }

  /** A quick test of a row that is not empty. No suspect row fails it, and nearly all others do. */
  boolean mayInclude(ScannedRow row, Window window) {
    int length = row.end - row.start;
    return header.mayBe(length, row.array[row.start])
        || unitsRow.mayBe(length, row.array[row.start])
        || row.array[row.start] == MARK[0]
        || window.limit - row.end < TAIL_BYTES;
  }

  /** The complaint about the row at the window's position, if there is one. The row stays valid. */
  @Nullable String about(FieldRow row, Window window) throws IOException {
    // Files that were put end to end keep their byte-order marks.
    boolean marked =
        row.end - row.start > MARK.length
            && row.array[row.start] == MARK[0]
            && Arrays.equals(row.array, row.start, row.start + MARK.length, MARK, 0, MARK.length);
    if (header.is(row, row.start + (marked ? MARK.length : 0))) {
      return "the header is repeated" + ADVICE;
    }
    if (unitsRow.is(row, row.start)) {
      return row.whole().quoted() + " looks like a row of units" + ADVICE;
    }
    if (window.limit - row.end >= TAIL_BYTES
        || !row.isWellQuoted()
        || row.text(0).length() > LABEL_BYTES) {
      return null;
    }
    String label = row.text(0).toString();
    if (row.fields == 1) {
      return ROW_COUNT.matcher(label).matches() && isLast(row, window)
          ? "the last row, "
              + row.whole().quoted()
              + mark(
                  ", looks like a footer; leave it out with --skip-footer, or say --suspect-rows keep if it is data")
          : null;
    }
    return TOTALS.matcher(label).matches() && isLast(row, window)
        ? "the last row, " + row.whole().quoted() + ", looks like totals" + ADVICE
        : null;
  }

  private static boolean isLast(FieldRow row, Window window) throws IOException {
    boolean more = window.require(row.end - row.start + TAIL_BYTES);
    window.scan(row);
    return !more
        && IntStream.range(row.end, window.limit)
            .allMatch(
                at ->
                    Bytes.isBreak(window.array[at])
                        || FieldRow.isBlank(window.array, at, at + 1, row.delimiter));
  }
}
