package dev.joist.plan.operator.join;

import dev.joist.format.Format;
import dev.joist.format.Formats;
import dev.joist.plan.logical.Node;
import dev.joist.plan.logical.Scan;
import dev.joist.plan.physical.RowChain;
import dev.joist.schema.Column;
import dev.joist.schema.RowKey;
import dev.joist.schema.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A file of no bytes has no header, so it is taken to have the columns that the call asks of it.
 */
final class EmptyInputs {
  private EmptyInputs() {}

  /**
   * Gives the first such input, if there is one, each selected column that the joined schema lacks.
   */
  static Optional<List<Node>> withColumns(List<Node> tables, Schema joined, List<String> selected) {
    for (int input = 0; input < tables.size(); input++) {
      Node table = tables.get(input);
      if (Scan.isBlank(table)
          && RowChain.of(table).base().operation() instanceof Scan scan
          && Formats.of(table.schema()).has(Format.Trait.DELIMITED)) {
        int empty = input;
        Stream<Column> added =
            selected.stream()
                .filter(name -> joined.find(name).isEmpty())
                .map(name -> ownName(name, tables, empty))
                .distinct()
                .map(Column::of);
        Schema schema =
            table
                .schema()
                .withColumns(Stream.concat(table.schema().columns().stream(), added).toList());
        List<Node> widened = new ArrayList<>(tables);
        widened.set(
            input,
            Scan.of(scan.provider(), RowChain.preview(table).withSchema(schema), RowKey.NONE));
        return Optional.of(widened);
      }
    }
    return Optional.empty();
  }

  /** If {@code v_2} can be a later input's {@code v}, it is the empty one that took that name. */
  private static String ownName(String selected, List<Node> tables, int empty) {
    for (int later = empty + 1; later < tables.size(); later++) {
      String number = "_" + (later + 1);
      if (selected.endsWith(number)) {
        String name = selected.substring(0, selected.length() - number.length());
        if (tables.get(later).schema().find(name).isPresent()) {
          return name;
        }
      }
    }
    return selected;
  }
}
