package dev.joist.plan.execution;

import dev.joist.Quantities;
import dev.joist.core.planning.Statistics;
import dev.joist.plan.logical.EquiJoin;
import dev.joist.plan.logical.Node;
import dev.joist.plan.logical.Scan;
import dev.joist.plan.physical.JobGraph;
import dev.joist.plan.physical.Planner;
import dev.joist.plan.physical.Planning;
import dev.joist.source.read.BlockFile;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The likely size of each node's rows, for a printed plan. A scan's is from a sample of what its
 * job reads, and any other's follows from its inputs'. No strategy is chosen by these: a job is
 * planned from samples of its own.
 */
final class Estimates {
  /** So many rows, whose columns that are read hold so many bytes. */
  record Size(double rows, double bytes) {
    @Override
    public String toString() {
      return "(~%s, %s)"
          .formatted(Quantities.count(Math.round(rows), "row"), Quantities.bytes(bytes));
    }
  }

  private final Planning planning;
  private final JobGraph graph;
  private final Map<Node, Optional<Size>> known = new HashMap<>();

  Estimates(Planning planning, JobGraph graph) {
    this.planning = planning;
    this.graph = graph;
  }

  /** Empty for rows that come from a collection, or from a file that is still to be written. */
  Optional<Size> of(Node node) throws IOException {
    Optional<Size> size = known.get(node);
    if (size == null) {
      size = node.operation() instanceof Scan scan ? sampled(node, scan) : derived(node);
      known.put(node, size);
    }
    return size;
  }

  private Optional<Size> sampled(Node node, Scan scan) throws IOException {
    if (scan.table().files().stream().anyMatch(file -> file.data() instanceof BlockFile)) {
      return Optional.empty();
    }
    Statistics sample = Planner.sample(planning, scan.filtered(), graph.columnsRead(node));
    return Optional.of(new Size(sample.rows(), sample.bytes()));
  }

  private Optional<Size> derived(Node node) throws IOException {
    List<Double> inputs = new ArrayList<>();
    double width = 0;
    for (Node input : node.inputs()) {
      Optional<Size> size = of(input);
      if (size.isEmpty()) {
        return size;
      }
      inputs.add(size.get().rows());
      double own = size.get().bytes() / Math.max(1, size.get().rows());
      width = node.operation() instanceof EquiJoin ? width + own : Math.max(width, own);
    }
    double rows = node.operation().rows(inputs);
    return Optional.of(new Size(rows, rows * width));
  }
}
