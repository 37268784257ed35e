package dev.joist.format.text;

import dev.joist.format.Dialect;
import dev.joist.schema.Interner;
import java.io.Serializable;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What the top of a file says about the rest.
 *
 * @param bytes the decoded bytes above the first row, less a byte-order mark
 * @param lines the lines that they take
 * @param notes what was worked out rather than stated
 * @param suspects null if every row is taken for data
 */
record Head(
    Dialect dialect,
    List<String> columns,
    long bytes,
    long lines,
    List<String> notes,
    Top top,
    Set<RowMender.Leniency> leniency,
    @Nullable Suspects suspects)
    implements Serializable {
  Head {
    columns = Interner.intern(List.copyOf(columns));
  }

  /**
   * The header or, where there is none, the first row.
   *
   * @param setsWidth whether the number of columns comes from it, and not from the call
   * @param quoted whether a field of it starts with a quote
   */
  record Top(long bytes, long lines, boolean setsWidth, boolean quoted) implements Serializable {}

  /** The head of a file that starts with its rows, all of them proper. */
  static Head ofPart(Dialect dialect, List<String> columns) {
    return new Head(dialect, columns, 0, 0, List.of(), new Top(0, 0, false, false), Set.of(), null);
  }

  /** Whether a row of this file can have so many columns. */
  boolean admits(FieldRow row, int width) {
    return row.fields == width
        || (row.fields == width + 1
            && row.endsWithDelimiter()
            && leniency.contains(RowMender.Leniency.LAST_DELIMITER))
        || (row.fields < width && leniency.contains(RowMender.Leniency.SHORT_ROWS));
  }
}
