package dev.joist;

import java.util.List;

/** A step names a column that its rows do not have. */
public final class UnknownColumnException extends UsageException {
  private final String column;
  private final List<String> columns;

  public UnknownColumnException(String message, String column, List<String> columns) {
    super(message);
    this.column = column;
    this.columns = List.copyOf(columns);
  }

  /** The name as it was written. */
  public String column() {
    return column;
  }

  /** The columns that there are. */
  public List<String> columns() {
    return columns;
  }
}
