package dev.joist.source.step;

import dev.joist.core.batch.Vector;
import java.util.BitSet;
import java.util.List;

/** Asks for computed columns, so that a row for which one of them fails is a bad row here. */
public record Evaluate(List<Integer> columns) implements RowStep {
  public static Evaluate of(BitSet columns) {
    return new Evaluate(columns.stream().boxed().toList());
  }

  @Override
  public Worker start() {
    int[] places = columns.stream().mapToInt(Integer::intValue).toArray();
    return batch -> {
      for (int place : places) {
        Vector values = batch.column(place);
        if (!values.holdsValues()) {
          batch.retain(
              row -> {
                values.isNull(row);
                return true;
              });
        }
      }
    };
  }

  @Override
  public BitSet needs(BitSet required) {
    BitSet needed = (BitSet) required.clone();
    columns.forEach(needed::set);
    return needed;
  }
}
