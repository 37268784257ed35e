package dev.joist.lookup;

import dev.joist.schema.Schema;
import java.io.Closeable;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * Rows that can be found by key. Keys are text, as a user would type them. One that cannot be a key
 * here is a {@link dev.joist.UsageException}.
 */
public interface Searchable extends Closeable {
  Schema schema();

  /** Every row of a key. */
  Rows get(String key) throws IOException;

  /** Rows in key order, from one key up to but not at another. Null leaves an end open. */
  Rows scan(@Nullable String from, @Nullable String to) throws IOException;
}
