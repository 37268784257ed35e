package dev.joist.plan.execution;

import dev.joist.Quantities;
import dev.joist.plan.logical.Node;
import dev.joist.plan.logical.Scan;
import dev.joist.plan.physical.Fragment;
import dev.joist.plan.physical.JobGraph;
import dev.joist.schema.Projection;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Prints a physical plan as an indented tree: each job, with its nodes and the jobs that it reads.
 */
final class Explanation {

  private final JobGraph graph;
  private final int jobsBefore;
  private final Function<Fragment<?>, JobRun.Outline> texts;
  private final Estimates estimates;
  private final List<String> lines = new ArrayList<>();
  private final Set<Fragment<?>> shown = new HashSet<>();

  private Explanation(
      PhysicalPlan plan, int jobsBefore, Function<Fragment<?>, JobRun.Outline> texts) {
    this.graph = plan.graph();
    this.jobsBefore = jobsBefore;
    this.texts = texts;
    this.estimates = new Estimates(plan.logical().plannings().get(0), graph);
  }

  /** The tree of each output. Its jobs are numbered on from those of earlier rounds. */
  static List<String> of(
      PhysicalPlan plan, int jobsBefore, Function<Fragment<?>, JobRun.Outline> texts)
      throws IOException {
    Explanation explanation = new Explanation(plan, jobsBefore, texts);
    for (PhysicalPlan.Written output : plan.outputs()) {
      explanation.job(output.fragment(), "write " + texts.apply(output.fragment()).output(), "");
    }
    return explanation.lines;
  }

  private void job(Fragment<?> fragment, String result, String indent) throws IOException {
    String heading =
        "%sJob %d".formatted(indent, jobsBefore + graph.fragments().indexOf(fragment) + 1);
    if (!shown.add(fragment)) {
      lines.add(heading + ", as above");
      return;
    }
    lines.add(heading + ": " + result);
    texts.apply(fragment).plan().forEach(reason -> lines.add(indent + "  plan: " + reason));
    node(fragment.top(), fragment, null, indent + "  ");
  }

  private void node(Node node, Fragment<?> within, @Nullable String step, String indent)
      throws IOException {
    for (JobGraph.Intermediate earlier : graph.inputsOf(within)) {
      if (earlier.rows().equals(node)) {
        job(earlier.fragment(), "keep " + listed(node, earlier.held()), indent);
        return;
      }
    }
    lines.add(
        indent + node.describe(step) + estimates.of(node).map(each -> "  " + each).orElse(""));
    if (node.operation() instanceof Scan scan) {
      int files = scan.table().storedBytes() == 0 ? 0 : scan.table().files().size();
      lines.add(
          "%s  reads %s%s"
              .formatted(
                  indent,
                  listed(node, graph.columnsRead(node)),
                  files == 0 ? "" : " from " + Quantities.count(files, "file")));
    }
    for (Node input : node.inputs()) {
      node(input, within, node.step() == null ? step : node.step(), indent + "  ");
    }
  }

  private static String listed(Node node, BitSet columns) {
    if (columns.isEmpty()) {
      return "no column";
    }
    return columns.equals(node.schema().all())
        ? "all columns"
        : Projection.of(node.schema(), columns).describe();
  }
}
