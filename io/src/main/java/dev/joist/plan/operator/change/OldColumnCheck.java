package dev.joist.plan.operator.change;

import static dev.joist.Wording.mark;

import dev.joist.BadDataException;
import dev.joist.core.expression.Missing;
import dev.joist.core.row.Row;
import dev.joist.plan.logical.Node;
import dev.joist.schema.Schema;
import dev.joist.source.step.RowStep;
import java.util.BitSet;
import java.util.List;

/**
 * Makes sure that a diff's {@code old_NAME}, which a merge leaves out, is not a column of the table
 * that merely has such a name. Only such a column can have changed, or have a value in a new row.
 *
 * @param made the columns that {@link DiffColumns#madeByDiff} has found
 * @param doubted those of them that are taken for old values, and that the base lacks
 */
record OldColumnCheck(Schema diff, BitSet made, BitSet doubted) implements RowStep {
  /** Some changes, with this check if they need it. */
  static Node on(Node changes, Schema base) {
    Schema schema = changes.schema();
    BitSet made = DiffColumns.madeByDiff(schema);
    BitSet doubted = new BitSet();
    made.stream()
        .skip(1)
        .filter(place -> place < made.length() - 1)
        .filter(place -> base.find(schema.names().get(place)).isEmpty())
        .forEach(doubted::set);
    return doubted.isEmpty()
        ? changes
        : changes.through(new OldColumnCheck(schema, made, doubted), schema, "Check old values");
  }

  @Override
  public BitSet needs(BitSet required) {
    return RowStep.union(required, made);
  }

  @Override
  public Worker start() {
    List<String> names = diff.names();
    int[] places = doubted.stream().toArray();
    List<Missing> missing =
        doubted.stream().mapToObj(place -> diff.columns().get(place).missingAt(place)).toList();
    return batch ->
        batch.retain(
            number -> {
              Row row = batch.row(number);
              boolean isAdded = row.text(made.nextSetBit(0)).toString().equals("added");
              String changed = ";" + row.text(made.length() - 1) + ";";
              for (int i = 0; i < places.length; i++) {
                String name = names.get(places[i]);
                if (isAdded ? !missing.get(i).test(row) : changed.contains(";" + name + ";")) {
                  throw new BadDataException(
                      mark("'%s' is a new column of the table, but is named like one that diff --with-old makes; make the diff with --with-old, which tells them apart, or say --new-columns drop")
                          .formatted(name));
                }
              }
              return true;
            });
  }
}
