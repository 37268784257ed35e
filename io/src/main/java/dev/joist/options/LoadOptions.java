package dev.joist.options;

import static dev.joist.Wording.mark;

import dev.joist.UsageException;
import java.io.Serializable;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** How rows are loaded into an HBase table, or appended to an Iceberg one. It is immutable. */
public final class LoadOptions implements Serializable, Cloneable {
  /** Nothing is stated. */
  public static final LoadOptions DEFAULT = new LoadOptions();

  private @Nullable String family;
  private @Nullable String rowKey;
  private @Nullable Long timestamp;
  private boolean append;
  private boolean unique;

  private LoadOptions() {}

  /** The family of the columns that are not named {@code family:qualifier}. */
  public LoadOptions withFamily(@Nullable String value) {
    return with(copy -> copy.family = value);
  }

  /** The row key's columns. By default, the key of the table's last step, or its first column. */
  public LoadOptions withRowKey(@Nullable String value) {
    return with(copy -> copy.rowKey = value);
  }

  /**
   * The timestamp of all cells. By default, the client's clock in milliseconds when the load is
   * planned.
   */
  public LoadOptions withTimestamp(@Nullable Long value) {
    // HBase takes the greatest number to mean the server's clock.
    if (value != null && (value < 0 || value == Long.MAX_VALUE)) {
      throw new UsageException(
          mark("--timestamp must be from 0 to ") + (Long.MAX_VALUE - 1) + ", not " + value);
    }
    return with(copy -> copy.timestamp = value);
  }

  /** Whether the table may have rows already. */
  public LoadOptions withAppend(boolean value) {
    return with(copy -> copy.append = value);
  }

  /** Whether to keep the first row of a repeated row key, which is otherwise an error. */
  public LoadOptions withUnique(boolean value) {
    return with(copy -> copy.unique = value);
  }

  public @Nullable String family() {
    return family;
  }

  public @Nullable String rowKey() {
    return rowKey;
  }

  public @Nullable Long timestamp() {
    return timestamp;
  }

  public boolean append() {
    return append;
  }

  public boolean unique() {
    return unique;
  }

  /** Whether anything is said that only a load can use. */
  public boolean isStated() {
    return family != null || rowKey != null || timestamp != null || append;
  }

  private LoadOptions with(Consumer<LoadOptions> change) {
    try {
      LoadOptions copy = (LoadOptions) clone();
      change.accept(copy);
      return copy;
    } catch (CloneNotSupportedException e) {
      throw new AssertionError(e);
    }
  }
}
