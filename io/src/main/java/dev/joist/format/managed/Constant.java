package dev.joist.format.managed;

import dev.joist.core.bytes.Slice;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** A value that a table's metadata gives in place of a stored one. */
public final class Constant implements Serializable {
  public static final Constant NULL = new Constant(null);

  private final byte @Nullable [] bytes;

  private Constant(byte @Nullable [] bytes) {
    this.bytes = bytes;
  }

  /** A copy of a value, which is in the form of its field's type. */
  public static Constant of(Slice value) {
    return new Constant(value.toArray());
  }

  @Nullable Slice value() {
    return bytes == null ? null : Slice.of(bytes);
  }
}
