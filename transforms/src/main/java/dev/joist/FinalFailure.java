package dev.joist;

import org.jspecify.annotations.Nullable;

/**
 * A service by which a runner learns that a {@link JoistException} would only happen again, so that
 * it fails the job instead of restarting it.
 */
public interface FinalFailure {
  /** The cause that the runner looks for, with the failure's own cause behind it. */
  Throwable mark(@Nullable Throwable cause);
}
