package dev.joist.sort;

import java.io.Serializable;
import org.apache.beam.sdk.util.SerializableUtils;
import org.jspecify.annotations.Nullable;

/**
 * A value that a step carries as bytes, and opens once in each of its instances. The direct runner
 * serializes a step again for every bundle, and each partition is a bundle.
 */
public final class Sealed<T extends Serializable> implements Serializable {
  private final byte[] bytes;
  private transient @Nullable T value;

  public Sealed(T value) {
    this.bytes = SerializableUtils.serializeToByteArray(value);
  }

  @SuppressWarnings("unchecked") // The constructor wrote a T.
  public T get() {
    if (value == null) {
      value = (T) SerializableUtils.deserializeFromByteArray(bytes, "a step");
    }
    return value;
  }
}
