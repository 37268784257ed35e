package dev.joist.plan.physical;

import java.util.OptionalInt;

/** A stage that only puts rows into buckets of its key, which a store may do by its own hash. */
public interface Bucketing extends Stage {
  /** Empty for a number that suits the data. It refuses buckets that must have a dataset's hash. */
  OptionalInt count();
}
