package dev.joist.storage;

import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.function.IOSupplier;

/** The state in which a plan first saw each table, so that all its scans and attempts agree. */
public final class Pinned {
  private final Map<List<Object>, Object> states = new HashMap<>();

  /** What {@code load} gave at the first call for this table. */
  public <T> T of(String table, Class<T> kind, IOSupplier<T> load) throws IOException {
    List<Object> key = List.of(table, kind);
    Object state = states.get(key);
    if (state == null) {
      state = load.get();
      states.put(key, state);
    }
    return kind.cast(state);
  }

  /** Lets later scans see what has been committed since. */
  public void release() {
    states.clear();
  }
}
