package dev.joist.plan.operator.change;

import dev.joist.BadDataException;
import dev.joist.core.bytes.ByteSink;
import dev.joist.core.bytes.Slice;
import dev.joist.core.row.Row;
import dev.joist.source.step.RowStep;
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
  public BitSet needs(BitSet wanted) {
    return wanted;
  }

  @Override
  public Worker start() {
    return new View();
  }

  private final class View implements Worker, WritableRow {
    private final ByteSink[] serialized = {new ByteSink(), new ByteSink()};
    private Row row = column -> serialized[column].slice();

    @Override
    public Row apply(Row next, long position) {
      row = next;
      return this;
    }

    @Override
    public boolean isAbsent(int column) {
      return row.isAbsent(column);
    }

    @Override
    public Slice text(int column) {
      return row.text(column);
    }

    @Override
    public Slice serialized(int column) {
      serialized[column].clear();
      if (!types.get(column).fromText(row.text(column), serialized[column])) {
        throw new BadDataException(
            "%s is no %s, which the base holds"
                .formatted(row.text(column).quoted(), types.get(column).className()));
      }
      return serialized[column].slice();
    }
  }
}
