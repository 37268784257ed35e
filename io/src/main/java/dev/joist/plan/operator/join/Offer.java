package dev.joist.plan.operator.join;

import static dev.joist.Wording.mark;

import dev.joist.plan.physical.Job;
import java.util.Optional;

/** Whether a join strategy can run a pass, with the job if it can and the reason if it cannot. */
sealed interface Offer {
  /** The answer to {@code --partitions} of a strategy that leaves an input where it lies. */
  Offer PARTS_FOLLOW_INPUT =
      new Refused(mark("its parts follow from its input, not from --partitions"));

  /** The answers of the strategies that hold rows in a hash table. */
  Offer NEEDS_COMPARATOR =
      new Refused("the key has only its own comparator, which a hash table cannot use");

  Offer SIZE_UNKNOWN = new Refused("the size of an input is not known until the job runs");

  /** The job, if {@code auto} should take it. */
  Optional<Job> advice();

  /** It cannot do the job. The reason completes "because". */
  record Refused(String reason) implements Offer {
    @Override
    public Optional<Job> advice() {
      return Optional.empty();
    }
  }

  /** It can do the job. */
  record Possible(Job job, boolean advised) implements Offer {
    @Override
    public Optional<Job> advice() {
      return advised ? Optional.of(job) : Optional.empty();
    }
  }
}
