package dev.joist.format;

import dev.joist.engine.PlanAgainException;
import dev.joist.options.ReadOptions;
import java.util.List;
import java.util.Set;

/**
 * What a call says about a file.
 *
 * @param referenced the columns that it names, which help to find a header
 * @param lessons what earlier attempts at the same plan have learnt
 * @param sharedTypes those of the stated types that are for other tables too, and so add no column
 */
public record ReadRequest(
    ReadOptions options,
    Set<String> referenced,
    Set<PlanAgainException.Lesson> lessons,
    Purpose purpose,
    List<StatedType> sharedTypes) {
  /** What the rows are read for. */
  public enum Purpose {
    /** A job, which can be planned again. */
    JOB,
    /** They are printed or counted, and there is no second attempt. */
    ONE_ATTEMPT,
    /** They are printed as they are, so that it is all one whether the first is a header. */
    SHOW
  }

  public ReadRequest(
      ReadOptions options,
      Set<String> referenced,
      Set<PlanAgainException.Lesson> lessons,
      Purpose purpose) {
    this(options, referenced, lessons, purpose, List.of());
  }

  public ReadRequest(ReadOptions options) {
    this(options, Set.of(), Set.of(), Purpose.JOB);
  }

  /** This request with other options. */
  public ReadRequest with(ReadOptions other) {
    return new ReadRequest(other, referenced, lessons, purpose, sharedTypes);
  }

  /** This request for other columns. */
  public ReadRequest referencing(Set<String> columns) {
    return new ReadRequest(options, columns, lessons, purpose, sharedTypes);
  }
}
