package dev.joist.core.join;

/** Which rows a join keeps. Only inner, left and full joins take more than two inputs. */
public enum JoinType {
  /** Rows whose key is in every input. */
  INNER,
  /** Every row of the first input, with its matches. */
  LEFT,
  /** Every row of the second input, with its matches. */
  RIGHT,
  /** Every row of every input. */
  FULL,
  /** The rows of the first input that have a match, once each. */
  SEMI,
  /** The rows of the first input that have no match. */
  ANTI;

  /** Whether the result is just some of the first input's rows. */
  public boolean filters() {
    return this == SEMI || this == ANTI;
  }

  /** Whether a key gives no rows unless this input, counted from 0, has it. */
  public boolean needs(int input) {
    return switch (this) {
      case INNER, SEMI -> true;
      case LEFT, ANTI -> input == 0;
      case RIGHT -> input == 1;
      case FULL -> false;
    };
  }

  /** Whether a row of this input that matches nothing is in the result. */
  public boolean keepsUnmatched(int input) {
    return this == FULL || (this != INNER && this != SEMI && needs(input));
  }

  /** Whether one pass can join more than two inputs. */
  public boolean isManyWay() {
    return !filters() && this != RIGHT;
  }
}
