package dev.joist.plan.operator.change;

import dev.joist.BadDataException;
import dev.joist.core.bytes.ByteSink;
import dev.joist.core.bytes.Slice;
import dev.joist.source.step.RowStep;
import dev.joist.source.step.RowView;
import dev.joist.writable.WritableRow;
import dev.joist.writable.WritableType;
import java.util.BitSet;
import java.util.List;

/**
 * Shows text as the Writables that a SequenceFile's key and value are. What does not fit its class
 * makes a bad row.
 */
record AsWritables(List<WritableType> types) implements RowStep {
  @Override
  public BitSet needs(BitSet required) {
    return required;
  }

  @Override
  public Worker start() {
    return new View();
  }

  private final class View extends RowView implements WritableRow {
    private final ByteSink[] serialized = {new ByteSink(), new ByteSink()};

    @Override
    protected int sourceOf(int column) {
      return -1;
    }

    @Override
    public Slice serialized(int column) {
      serialized[column].clear();
      if (!types.get(column).fromText(input().text(column), serialized[column])) {
        throw new BadDataException(
            "%s is no %s, which the base holds"
                .formatted(input().text(column).quoted(), types.get(column).className()));
      }
      return serialized[column].slice();
    }
  }
}
