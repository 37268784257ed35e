package dev.joist.plan.operator.change;

import dev.joist.plan.binding.Plan;
import dev.joist.plan.binding.PlanBinder;
import dev.joist.plan.logical.Node;
import dev.joist.plan.logical.Scan;
import dev.joist.plan.physical.ScanOrigin;
import dev.joist.plan.physical.TableLoad;
import dev.joist.schema.RowKey;
import java.io.IOException;
import java.util.List;

/** The base of a merge in place: the rows of the table that its result is loaded into. */
public record OwnRows(String table, TableLoad load) implements Plan.Leaf {
  @Override
  public List<String> paths() {
    return List.of(table);
  }

  @Override
  public Node bind(PlanBinder binder) throws IOException {
    return Scan.of(ScanOrigin.files(this), load.rows(), RowKey.NONE);
  }
}
