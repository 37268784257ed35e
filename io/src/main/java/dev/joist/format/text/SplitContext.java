package dev.joist.format.text;

import java.io.IOException;

/** What a reader needs to know of the file outside its own stretch of it. */
interface SplitContext {
  /**
   * Names the place of a row, for a message.
   *
   * @param lines the lines that the reader passed before the row
   * @param offset the reader's offset at the row
   */
  String place(long lines, long offset) throws IOException;

  /** Hears that the reader has stopped, so many bytes past its window's cut. */
  default void stopped(long pastCut) throws IOException {}

  /**
   * Whether rows may be filler or irregular. In a part that Joist wrote, each is data as it stands.
   */
  default boolean isForeign() {
    return true;
  }

  /** Whether quotes may yet turn out to be ordinary characters. */
  default boolean doubtsQuotes() {
    return false;
  }

  /**
   * The scanner that is right for the row that this one has just taken, which has a field in
   * quotes.
   */
  default ScannedRow metQuotes(FieldRow row) throws IOException {
    return row;
  }
}
