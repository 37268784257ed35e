package dev.joist.format;

import dev.joist.BadDataException;

/**
 * A split took a line break inside quotes for the end of a row. Nothing is wrong with the file: the
 * job must run again, reading it from start to end.
 */
public final class MisplacedSplitException extends BadDataException {
  /** How the message ends, by which a client knows it when only the text has reached it. */
  public static final String ADVICE =
      " has line breaks in quotes that look like rows; read it with --no-split";

  public MisplacedSplitException(String file) {
    super(file + ADVICE);
  }
}
