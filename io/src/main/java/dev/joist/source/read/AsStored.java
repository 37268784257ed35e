package dev.joist.source.read;

import dev.joist.UsageException;
import dev.joist.options.Input;

/** Refuses the steps of an input where its rows are given as they are stored, with no plan. */
public final class AsStored {
  private AsStored() {}

  /** For a reader that applies neither conditions nor expressions. */
  public static Input withoutSteps(Input input) {
    if (!input.options().conditions().isEmpty()) {
      throw new UsageException(
          "the rows of "
              + input.path()
              + " are taken as they are stored, so a condition is of no use here; leave it out");
    }
    return withoutExpressions(input);
  }

  /** For a search, which applies the input's conditions itself. */
  public static Input withoutExpressions(Input input) {
    if (!input.additions().isEmpty() || !input.filters().isEmpty()) {
      throw new UsageException(
          input.path()
              + " has additions or filters, which only Table.read applies; leave them out");
    }
    return input;
  }
}
