package dev.joist.runner;

import dev.joist.BadDataException;
import dev.joist.JoistException;
import dev.joist.UsageException;
import dev.joist.bucket.NotBucketedException;
import dev.joist.format.MisplacedSplitException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Brings a worker's error back from the text of a stack trace, which is all that some runners send.
 */
final class RemoteFailures {
  private static final Pattern JOIST =
      Pattern.compile("(dev\\.joist\\.[\\w.]*Exception): (.*?)(?=\\R\\t|\\z)", Pattern.DOTALL);

  private RemoteFailures() {}

  /**
   * Joist's own error within a runner's, as the kind that the client acts on; or else the runner's.
   */
  static RuntimeException recover(RuntimeException failure) {
    StringWriter trace = new StringWriter();
    failure.printStackTrace(new PrintWriter(trace));
    for (Matcher found = JOIST.matcher(trace.toString()); found.find(); ) {
      Class<?> kind = classNamed(found.group(1));
      String message = found.group(2);
      if (kind == MisplacedSplitException.class) {
        return new MisplacedSplitException(message.replace(MisplacedSplitException.ADVICE, ""));
      } else if (kind == NotBucketedException.class) {
        return new NotBucketedException(message);
      } else if (UsageException.class.isAssignableFrom(kind)) {
        return new UsageException(message, failure);
      } else if (JoistException.class.isAssignableFrom(kind)) {
        return new BadDataException(message, failure);
      }
    }
    return failure;
  }

  private static Class<?> classNamed(String name) {
    try {
      return Class.forName(name, false, RemoteFailures.class.getClassLoader());
    } catch (ClassNotFoundException e) {
      return Throwable.class;
    }
  }
}
