package dev.joist.joining;

import dev.joist.command.Job;

/** What a strategy says of a pass. */
sealed interface Offer {
  /** It cannot do the job. The reason completes "because". */
  record Refused(String reason) implements Offer {}

  /**
   * It can do the job.
   *
   * @param advised whether {@code auto} should take it
   */
  record Possible(Job job, boolean advised) implements Offer {}
}
