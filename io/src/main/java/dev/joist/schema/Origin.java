package dev.joist.schema;

import java.io.Serializable;
import java.util.Optional;

/** What the format that a table came from says of its columns. */
public interface Origin extends Serializable {
  /** The format's name on the command line and in a manifest. */
  String word();

  /** The column to sort by when the call names none, in formats that have one. */
  default Optional<String> defaultKey(Schema schema) {
    return Optional.empty();
  }

  /**
   * Whether a column with no type is ordered by its bytes alone, even where it looks like a number.
   */
  default boolean ordersAsText(int column) {
    return false;
  }

  /** Whether it has typed strings but no type for times, which it therefore holds as strings. */
  default boolean holdsTimesAsStrings() {
    return false;
  }

  /** Whether the last column is the row's whole line, of which the others are parts. */
  default boolean endsWithWholeLine() {
    return false;
  }

  /** What to add to the error for a column that is not there. */
  default String columnHint() {
    return "";
  }
}
