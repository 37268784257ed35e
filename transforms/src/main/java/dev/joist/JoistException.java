package dev.joist;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.ObjectInputStream;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A failure whose one-line message is written for the user: what is wrong, where, what to do. Its
 * class is the kind of cause, and {@link #options} the remedy.
 */
public abstract class JoistException extends RuntimeException {
  private static final int MAX_CAUSES = 64;

  private transient @Nullable Throwable marked;
  private @Nullable String step;
  private Wording wording = Wording.JAVA;

  JoistException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }

  /** The message, which names options as Java does unless {@link #in} has said otherwise. */
  @Override
  public final String getMessage() {
    return wording.render(text());
  }

  /**
   * The message with its options still {@linkplain Wording#mark marked}, to render or to build
   * another on.
   */
  public final String text() {
    return String.valueOf(super.getMessage());
  }

  /** The {@link #text} of one of Joist's failures, and the message of any other. */
  public static String textOf(Throwable failure) {
    return failure instanceof JoistException own
        ? own.text()
        : String.valueOf(failure.getMessage());
  }

  /** The options that it names, as the ones at fault or as the way out. */
  public final List<OptionName> options() {
    return Wording.optionsIn(text());
  }

  /** Has its message name options in other words. Returns this. */
  public final JoistException in(Wording words) {
    wording = words;
    return this;
  }

  /** Says which named step of a plan is at fault, unless that has been said. Returns this. */
  public final JoistException blame(@Nullable String name) {
    step = step == null ? name : step;
    return this;
  }

  /** The named step of a plan that is at fault, if one is known. */
  public final @Nullable String step() {
    return step;
  }

  @Override
  public synchronized @Nullable Throwable getCause() {
    return marked == null ? super.getCause() : marked;
  }

  /** A failure is deserialized when it has left its worker, which is where restarts are decided. */
  private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
    in.defaultReadObject();
    for (FinalFailure runner : Runners.ALL) {
      marked = runner.mark(getCause());
    }
  }

  @Override
  @SuppressWarnings("OverrideThrowableToString") // The message is the user's, and has no label.
  public String toString() {
    return Runners.ALL.stream().map(runner -> runner.label(this)).collect(joining())
        + super.toString();
  }

  private static final class Runners {
    static final List<FinalFailure> ALL =
        ServiceLoader.load(FinalFailure.class, JoistException.class.getClassLoader()).stream()
            .map(ServiceLoader.Provider::get)
            .toList();
  }

  /** The outermost of Joist's own errors among the wrappers that runners add. */
  public static Optional<JoistException> behind(Throwable failure) {
    return Stream.iterate(failure, Objects::nonNull, Throwable::getCause)
        .limit(MAX_CAUSES)
        .filter(JoistException.class::isInstance)
        .map(JoistException.class::cast)
        .findFirst();
  }
}
