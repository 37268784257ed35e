package dev.joist.options;

/** What becomes of a column that new rows have, and the table that they go into lacks. */
public enum NewColumns {
  /** It becomes the table's last column, and is missing in the other rows. */
  ADD,
  /** It is left out. */
  DROP
}
