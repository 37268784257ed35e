package dev.joist.format.text;

import dev.joist.format.Dialect;
import dev.joist.schema.Interner;
import java.io.Serializable;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the top of a file says about the rest.
 *
 * @param bytes the decoded bytes above the first row, less a byte-order mark
 * @param lines the lines that they take
 * @param notes what was worked out rather than stated
 * @param unnamed the fields with no name that end the header, and are taken to be empty in all rows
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
    @Nullable Suspects suspects,
    int unnamed)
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
    return new Head(
        dialect, columns, 0, 0, List.of(), new Top(0, 0, false, false), Set.of(), null, 0);
  }

  /** This head where its unnamed fields are columns. */
  Head withUnnamedColumns() {
    List<String> all =
        Stream.concat(columns.stream(), Collections.nCopies(unnamed, "").stream()).toList();
    return new Head(dialect, all, bytes, lines, notes, top, leniency, suspects, 0);
  }

  /** Whether a row of this file can have so many columns. */
  boolean admits(FieldRow row, int width) {
    return (row.fields >= width && row.fields <= width + unnamed)
        || (row.fields == width + 1
            && row.endsWithDelimiter()
            && leniency.contains(RowMender.Leniency.LAST_DELIMITER))
        || (row.fields < width && leniency.contains(RowMender.Leniency.SHORT_ROWS));
  }
}
