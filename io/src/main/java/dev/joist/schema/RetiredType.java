package dev.joist.schema;

import dev.joist.core.bytes.ByteSink;
import dev.joist.core.bytes.Slice;
import dev.joist.core.key.KeyParser;

/**
 * The type of a stored key that took the name of a zone for a region, so that EST was EDT. Its
 * dataset is read whole, but neither merged nor searched.
 */
record RetiredType(String stored) implements KeyParser {
  @Override
  public boolean parse(Slice text, ByteSink out) {
    return false;
  }

  @Override
  public String word() {
    return "retired(" + stored + ")";
  }
}
