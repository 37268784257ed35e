package dev.joist.engine;

import java.io.Serializable;
import org.apache.beam.sdk.util.SerializableUtils;
import org.jspecify.annotations.Nullable;

/** Work that travels as bytes. */
final class SerializedParcel<T extends Serializable> implements Shipping.Parcel<T> {
  private final byte[] bytes;
  private transient @Nullable T work;

  SerializedParcel(T work) {
    this.bytes = SerializableUtils.serializeToByteArray(work);
  }

  @Override
  public T open() {
    if (work == null) {
      work = openOwn();
    }
    return work;
  }

  @Override
  @SuppressWarnings("unchecked") // The constructor was given a T.
  public T openOwn() {
    return (T) SerializableUtils.deserializeFromByteArray(bytes, "a step");
  }
}
