package dev.joist.writable;

import static dev.joist.Wording.mark;

import dev.joist.BadDataException;
import dev.joist.core.bytes.ByteSink;
import dev.joist.core.bytes.Slice;
import dev.joist.core.key.KeyOrder;
import dev.joist.core.key.KeyParser;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.Serializable;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Objects;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.DataInputBuffer;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.io.WritableComparable;
import org.apache.hadoop.util.ReflectionUtils;
import org.jspecify.annotations.Nullable;

/** Any other Writable. Its key is its serialized bytes, and all else is asked of an instance. */
final class UserType implements WritableType {
  private static final byte[] NOTHING = {};

  private final Class<? extends Writable> type;

  @SuppressWarnings("ThreadLocalUsage") // A static one would keep each job's classes loaded.
  private final transient ThreadLocal<Instance> instances = new ThreadLocal<>();

  private record Instance(Writable value, DataInputBuffer input) {}

  /** A type on its way to a worker, whose own class loader must have the class. */
  private record Name(String className) implements Serializable {
    private Object readResolve() {
      WritableType found = find(className);
      if (found instanceof AbsentType absent) {
        throw absent.needed();
      }
      return found;
    }
  }

  private UserType(Class<? extends Writable> type) {
    this.type = type;
  }

  static WritableType find(String className) {
    ClassLoader loader =
        Objects.requireNonNullElse(
            Thread.currentThread().getContextClassLoader(), UserType.class.getClassLoader());
    try {
      Class<?> type = Class.forName(className, /* initialize= */ false, loader);
      if (!Writable.class.isAssignableFrom(type) || Modifier.isAbstract(type.getModifiers())) {
        return new AbsentType(className, mark("is not a concrete Writable, even with --classpath"));
      }
      return new UserType(
          type.asSubclass(Writable.class).getDeclaredConstructor().getDeclaringClass());
    } catch (ClassNotFoundException e) {
      return new AbsentType(
          className, mark("is needed but not found; add its jar with --classpath"));
    } catch (LinkageError e) {
      return new AbsentType(className, "cannot be loaded (" + e + mark("); check --classpath"));
    } catch (NoSuchMethodException e) {
      return new AbsentType(
          className,
          mark("has no constructor without arguments; give one that has with --classpath"));
    }
  }

  private Object writeReplace() {
    return new Name(className());
  }

  /** What a Configurable class is given; it finds other classes where this one was found. */
  Configuration configuration() {
    Configuration configuration = new Configuration();
    configuration.setClassLoader(type.getClassLoader());
    return configuration;
  }

  Class<? extends Writable> type() {
    return type;
  }

  @Override
  public String className() {
    return type.getName();
  }

  @Override
  public boolean fits(Slice serialized) {
    return true;
  }

  private Writable read(Slice serialized) {
    Instance instance = instances.get();
    if (instance == null) {
      instance = new Instance(newValue(), new DataInputBuffer());
      instances.set(instance);
    }
    instance.input.reset(serialized.array(), serialized.start(), serialized.length());
    try {
      instance.value.readFields(instance.input);
    } catch (IOException | RuntimeException e) {
      throw new BadDataException(Malformed.describe(this, serialized) + " (" + e + ")", e);
    } catch (LinkageError e) {
      throw unusable(e);
    }
    if (instance.input.getPosition() != serialized.end()) {
      throw new BadDataException(Malformed.describe(this, serialized) + " (some are left over)");
    }
    // The thread must not keep a closed reader's buffer alive.
    instance.input.reset(NOTHING, 0);
    return instance.value;
  }

  private Writable newValue() {
    try {
      return ReflectionUtils.newInstance(type, configuration());
    } catch (RuntimeException | LinkageError e) {
      throw unusable(e);
    }
  }

  BadDataException unusable(Throwable cause) {
    return new BadDataException(
        "the class " + className() + " cannot be used (" + cause + mark("); check --classpath"),
        cause);
  }

  @Override
  public void toText(Slice serialized, ByteSink out) {
    out.write(Slice.of(read(serialized).toString()));
  }

  @Override
  public boolean fromText(Slice text, ByteSink out) {
    try {
      Method valueOf = type.getMethod("valueOf", String.class);
      type.cast(valueOf.invoke(null, text.toString())).write(new DataOutputStream(out));
      return true;
    } catch (InvocationTargetException e) {
      return false;
    } catch (ReflectiveOperationException e) {
      throw new BadDataException(
          "the class "
              + className()
              + " cannot be made from text; give it a public static valueOf(String)",
          e);
    } catch (IOException | RuntimeException e) {
      throw unusable(e);
    }
  }

  @Override
  public void toKey(Slice serialized, ByteSink out) {
    out.write(serialized);
  }

  @Override
  public void fromKey(Slice encodedKey, ByteSink out) {
    out.write(encodedKey);
  }

  @Override
  public KeyOrder order() {
    if (!WritableComparable.class.isAssignableFrom(type)) {
      throw new BadDataException(
          "the class " + className() + " has no order; give the key a type, as in key:text");
    }
    return new UserOrder(this);
  }

  @Override
  public @Nullable KeyParser keyParser() {
    return null;
  }

  @Override
  public int hash(Slice serialized) {
    Writable value = read(serialized);
    int hash = value.hashCode();
    if (hash == System.identityHashCode(value)) {
      checkHashesByValue();
    }
    return hash;
  }

  private void checkHashesByValue() {
    Writable other = newValue();
    if (other.hashCode() == System.identityHashCode(other)) {
      throw new BadDataException(
          "the class " + className() + " has no hashCode, so equal keys would not meet; add one");
    }
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof UserType user && type == user.type;
  }

  @Override
  public int hashCode() {
    return type.hashCode();
  }
}
