package dev.joist.files;

import dev.joist.BadDataException;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import org.apache.beam.sdk.coders.CustomCoder;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.io.WritableComparable;
import org.apache.hadoop.io.WritableFactories;
import org.jspecify.annotations.Nullable;

/**
 * A Writable as a SequenceFile holds it. Unlike Beam's coder, it lets the classes that are made to
 * be keys be keys of a {@code GroupByKey}.
 */
final class WritableBytesCoder<T extends Writable> extends CustomCoder<T> {
  private static final Configuration SETTINGS = new Configuration();

  private final Class<? extends T> type;

  WritableBytesCoder(Class<? extends T> type) {
    this.type = type;
  }

  @Override
  public void encode(T value, OutputStream out) throws IOException {
    // A subclass may write more than the class in the header will read.
    if (value == null || value.getClass() != type) {
      throw new BadDataException(
          "a %s was expected, not %s"
              .formatted(
                  type.getName(), value == null ? "null" : "a " + value.getClass().getName()));
    }
    value.write(new DataOutputStream(out));
  }

  @Override
  public T decode(InputStream in) throws IOException {
    T value = type.cast(WritableFactories.newInstance(type, SETTINGS));
    value.readFields(new DataInputStream(in));
    return value;
  }

  @Override
  public void verifyDeterministic() throws NonDeterministicException {
    if (!WritableComparable.class.isAssignableFrom(type)) {
      throw new NonDeterministicException(this, type.getName() + " is not a WritableComparable");
    }
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof WritableBytesCoder<?> coder && type == coder.type;
  }

  @Override
  public int hashCode() {
    return type.hashCode();
  }
}
