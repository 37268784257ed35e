package dev.joist.options;

/** What is asked of a printed plan, beyond its jobs. */
public enum Explain {
  /** The logical plan comes first, as it was written and as the rules have left it. */
  RULES,
  /** An input that does not exist is no error: the outputs that need it are left unplanned. */
  AHEAD_OF_INPUTS
}
