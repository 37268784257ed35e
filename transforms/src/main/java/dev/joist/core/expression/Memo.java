package dev.joist.core.expression;

import dev.joist.core.bytes.Slice;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What a function makes of an argument's text, such as a compiled pattern. It is made once for a
 * constant, so that a mistake is refused before the job runs, and otherwise kept for recent texts.
 */
final class Memo<T> {
  private static final int MAX_TEXTS = 512;
  private static final int MAX_BYTES = 16 << 10;

  private final Function<Slice, T> maker;
  private final @Nullable T constant;
  private final Map<String, T> recent = new HashMap<>();
  private long bytes;

  Memo(Term text, Function<Slice, T> maker) {
    Value value = text.constant();
    this.maker = maker;
    this.constant = value == null ? null : maker.apply(value.bytes);
  }

  T of(Value text) {
    if (constant != null) {
      return constant;
    }
    if (recent.size() > MAX_TEXTS || bytes > MAX_BYTES) {
      recent.clear();
      bytes = 0;
    }
    return recent.computeIfAbsent(
        text.bytes.toString(),
        unused -> {
          bytes += text.bytes.length();
          return maker.apply(text.bytes);
        });
  }
}
