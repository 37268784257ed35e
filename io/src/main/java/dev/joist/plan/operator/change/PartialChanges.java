package dev.joist.plan.operator.change;

import dev.joist.format.Format;
import dev.joist.format.Formats;
import dev.joist.plan.logical.Node;
import dev.joist.plan.logical.Scan;
import dev.joist.plan.physical.RowChain;
import dev.joist.plan.physical.ScanOrigin;
import dev.joist.plan.physical.Source;
import dev.joist.source.read.FileTable;
import dev.joist.source.step.Rearrange;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Changes that may lack columns. Only a row that comes straight from its file knows which: any job
 * on the way makes nulls of them.
 */
final class PartialChanges {
  private PartialChanges() {}

  /** Whether a table is JSON or the like, or has files with fewer columns than others. */
  static boolean mayLackColumns(FileTable table) {
    return Formats.of(table.schema()).has(Format.Trait.SPARSE)
        || table.files().stream()
            .flatMap(file -> file.steps().stream())
            .anyMatch(step -> step instanceof Rearrange moved && moved.places().contains(-1));
  }

  /**
   * The name of an input whose absent columns reach a merge as nulls, if these changes have one.
   */
  static Optional<String> withAbsentAsNull(Node changes) {
    Node base = RowChain.of(changes).base();
    if (base.operation() instanceof Scan scan && ScanOrigin.of(scan).kind() != Source.Kind.RESULT) {
      return Optional.empty();
    }
    Set<Node> seen = new HashSet<>();
    for (Deque<Node> left = new ArrayDeque<>(List.of(base)); !left.isEmpty(); ) {
      Node node = left.remove();
      if (node.operation() instanceof Scan scan && mayLackColumns(scan.table())) {
        return Optional.of(scan.schema().name());
      }
      // A diff gives whole rows, whatever it has read.
      if (!(node.operation() instanceof DiffStage)) {
        node.inputs().stream().filter(seen::add).forEach(left::add);
      }
    }
    return Optional.empty();
  }
}
