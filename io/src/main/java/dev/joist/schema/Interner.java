package dev.joist.schema;

import java.lang.ref.WeakReference;
import java.util.Map;
import java.util.WeakHashMap;

/**
 * Keeps one copy of what the files of a table have in common, such as their columns. Without it, a
 * table would take its width times its number of files.
 */
public final class Interner {
  private static final Map<Object, WeakReference<Object>> KNOWN = new WeakHashMap<>();

  private Interner() {}

  /** An equal value that is already in use, or else this one. It must never change. */
  @SuppressWarnings("unchecked") // Equal values stand for each other.
  public static synchronized <T> T intern(T value) {
    WeakReference<Object> reference = KNOWN.get(value);
    Object known = reference == null ? null : reference.get();
    if (known != null) {
      return (T) known;
    }
    KNOWN.put(value, new WeakReference<>(value));
    return value;
  }
}
