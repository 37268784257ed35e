package dev.joist.format;

import static dev.joist.Wording.mark;

import dev.joist.engine.PlanAgainException;

/**
 * A split took a line break inside quotes for the end of a row. Nothing is wrong with the file: the
 * job must run again, reading it from start to end.
 */
public final class MisplacedSplitException extends PlanAgainException {

  /** This file must be read from its start to its end. */
  public record ReadWhole(String file) implements PlanAgainException.Lesson {}

  public MisplacedSplitException(String file) {
    super(
        file + mark(" has line breaks in quotes that look like rows; read it with --no-split"),
        new ReadWhole(file));
  }
}
