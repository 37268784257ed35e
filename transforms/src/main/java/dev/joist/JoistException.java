package dev.joist;

import org.jspecify.annotations.Nullable;

/** A failure whose one-line message is written for the user: what is wrong, where, what to do. */
public abstract class JoistException extends RuntimeException {
  JoistException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
