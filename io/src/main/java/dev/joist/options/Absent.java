package dev.joist.options;

/** What a change means by a column, or a JSON field, that it does not have. */
public enum Absent {
  /** The row keeps the value that it had. */
  KEEP,
  /** The value becomes missing. */
  NULL
}
