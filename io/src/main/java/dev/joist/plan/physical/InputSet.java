package dev.joist.plan.physical;

import dev.joist.UsageException;
import dev.joist.options.Input;
import dev.joist.options.ReadOptions;
import java.util.List;

/**
 * The inputs of one call, with the options that they share. Where they are read as several tables,
 * a shared condition or marker of one column applies to those that have the column.
 */
public record InputSet(List<Input> inputs, ReadOptions shared) {
  public InputSet {
    inputs = List.copyOf(inputs);
    if (inputs.isEmpty()) {
      throw new UsageException("name at least one input");
    }
  }
}
