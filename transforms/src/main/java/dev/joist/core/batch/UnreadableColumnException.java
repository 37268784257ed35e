package dev.joist.core.batch;

import static java.util.Objects.requireNonNull;

import dev.joist.BadDataException;
import java.io.IOException;

/**
 * Carries the failure to decode a column past the steps, which would take it for one bad row, to
 * the scan.
 */
public final class UnreadableColumnException extends RuntimeException {
  UnreadableColumnException(Exception cause) {
    super(cause.getMessage(), cause);
  }

  /** Returns the failure if it is of input and output, and throws it if it is of the data. */
  public IOException unwrap() {
    if (getCause() instanceof IOException failure) {
      return failure;
    }
    throw (BadDataException) requireNonNull(getCause());
  }
}
