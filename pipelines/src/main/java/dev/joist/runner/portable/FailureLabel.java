package dev.joist.runner.portable;

import dev.joist.BadDataException;
import dev.joist.FinalFailure;
import dev.joist.JoistException;
import dev.joist.UsageException;
import dev.joist.engine.PlanAgainException;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputFilter;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.util.Base64;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Beam's portable protocol has only a string for a worker's failure. So in a worker harness, a
 * failure's text begins with its serialized value, and the client reads that and none of the words.
 */
public final class FailureLabel implements FinalFailure {
  private static final String START = "[joist:";
  private static final Pattern LABEL =
      Pattern.compile(Pattern.quote(START) + "([A-Za-z0-9+/=]++)]");

  /** The string may also quote the user's data, so it can name nothing but plain values. */
  private static final String PLAIN_VALUES =
      "maxdepth=32;maxarray=1000000;dev.joist.**;java.lang.*;java.util.*;java.time.*;java.math.*;!*";

  private sealed interface Failure extends Serializable {
    JoistException rebuild(Throwable cause);
  }

  private record WrongCall(String message) implements Failure {
    @Override
    public JoistException rebuild(Throwable cause) {
      return new UsageException(message, cause);
    }
  }

  private record BadData(String message) implements Failure {
    @Override
    public JoistException rebuild(Throwable cause) {
      return new BadDataException(message, cause);
    }
  }

  private record WrongGuess(String message, PlanAgainException.Lesson lesson) implements Failure {
    @Override
    public JoistException rebuild(Throwable cause) {
      return new PlanAgainException(message, lesson);
    }
  }

  @Override
  public String label(JoistException failure) {
    boolean inHarness =
        StackWalker.getInstance()
            .walk(
                frames ->
                    frames.anyMatch(
                        frame -> frame.getClassName().startsWith("org.apache.beam.fn.harness.")));
    return inHarness ? of(failure) : "";
  }

  static String of(JoistException failure) {
    String message = failure.text();
    Failure value =
        failure instanceof PlanAgainException again
            ? new WrongGuess(message, again.lesson())
            : failure instanceof UsageException ? new WrongCall(message) : new BadData(message);
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
      out.writeObject(value);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return START + Base64.getEncoder().encodeToString(bytes.toByteArray()) + "] ";
  }

  /** The failure whose label a runner has passed on, or else the runner's own. */
  static RuntimeException recover(RuntimeException reported) {
    Matcher label = LABEL.matcher(String.valueOf(reported.getMessage()));
    if (!label.find()) {
      return reported;
    }
    try (ObjectInputStream in =
        new ObjectInputStream(
            new ByteArrayInputStream(Base64.getDecoder().decode(label.group(1))))) {
      in.setObjectInputFilter(ObjectInputFilter.Config.createFilter(PLAIN_VALUES));
      return in.readObject() instanceof Failure failure ? failure.rebuild(reported) : reported;
    } catch (IOException | ClassNotFoundException | IllegalArgumentException e) {
      reported.addSuppressed(e);
      return reported;
    }
  }
}
