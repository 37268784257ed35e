package dev.joist;

/** The data cannot be read or written as asked. Trying again would fail the same way. */
public class BadDataException extends JoistException {
  public BadDataException(String message) {
    super(message, null);
  }

  public BadDataException(String message, Throwable cause) {
    super(message, cause);
  }
}
