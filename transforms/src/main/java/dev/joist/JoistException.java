package dev.joist;

import java.io.IOException;
import java.io.ObjectInputStream;
import java.util.ServiceLoader;
import org.jspecify.annotations.Nullable;

/** A failure whose one-line message is written for the user: what is wrong, where, what to do. */
public abstract class JoistException extends RuntimeException {
  private transient @Nullable Throwable marked;

  JoistException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }

  @Override
  public synchronized @Nullable Throwable getCause() {
    return marked == null ? super.getCause() : marked;
  }

  /** A failure is deserialized when it has left its worker, which is where restarts are decided. */
  private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
    in.defaultReadObject();
    ServiceLoader.load(FinalFailure.class, JoistException.class.getClassLoader())
        .findFirst()
        .ifPresent(runner -> marked = runner.mark(super.getCause()));
  }
}
