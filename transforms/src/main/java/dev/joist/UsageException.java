package dev.joist;

import org.jspecify.annotations.Nullable;

/** The call is wrong: an unknown column, options that conflict, a plan that cannot work. */
public class UsageException extends JoistException {
  public UsageException(String message) {
    super(message, null);
  }

  public UsageException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
