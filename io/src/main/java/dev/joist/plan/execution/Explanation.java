package dev.joist.plan.execution;

import dev.joist.Quantities;
import dev.joist.plan.logical.EquiJoin;
import dev.joist.plan.logical.Node;
import dev.joist.plan.logical.Scan;
import dev.joist.plan.physical.Fragment;
import dev.joist.plan.physical.Fusion;
import dev.joist.plan.physical.JobGraph;
import dev.joist.schema.Projection;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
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
  private final Function<Fragment<?>, Optional<Fusion>> fusions;
  private final Estimates estimates;
  private final List<String> lines = new ArrayList<>();
  private final Set<Fragment<?>> shown = new HashSet<>();

  private Explanation(
      PhysicalPlan plan,
      int jobsBefore,
      Function<Fragment<?>, JobRun.Outline> texts,
      Function<Fragment<?>, Optional<Fusion>> fusions) {
    this.graph = plan.graph();
    this.jobsBefore = jobsBefore;
    this.texts = texts;
    this.fusions = fusions;
    this.estimates = new Estimates(plan.logical().plannings().get(0), graph);
  }

  /** The tree of each output. Its jobs are numbered on from those of earlier rounds. */
  static List<String> of(
      PhysicalPlan plan,
      int jobsBefore,
      Function<Fragment<?>, JobRun.Outline> texts,
      Function<Fragment<?>, Optional<Fusion>> fusions)
      throws IOException {
    Explanation explanation = new Explanation(plan, jobsBefore, texts, fusions);
    for (PhysicalPlan.Written output : plan.outputs()) {
      explanation.job(
          output.fragment(),
          output.fragment().top(),
          "write " + texts.apply(output.fragment()).output(),
          "");
    }
    return explanation.lines;
  }

  private void job(Fragment<?> fragment, Node top, String result, String indent)
      throws IOException {
    String heading =
        "%sJob %d".formatted(indent, jobsBefore + graph.fragments().indexOf(fragment) + 1);
    if (!shown.add(fragment)) {
      lines.add(heading + ", as above");
      return;
    }
    lines.add(heading + ": " + result);
    texts.apply(fragment).plan().forEach(reason -> lines.add(indent + "  plan: " + reason));
    node(top, fragment, null, indent + "  ");
  }

  private void node(Node node, Fragment<?> within, @Nullable String step, String indent)
      throws IOException {
    for (JobGraph.Intermediate earlier : graph.inputsOf(within)) {
      if (earlier.rows().equals(node)) {
        Fragment<?> own = earlier.fragment();
        if (fusions.apply(own).isPresent()) {
          node(own.top(), own, step, indent);
        } else {
          job(own, own.top(), "keep " + listed(node, earlier.held()), indent);
        }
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
    // A join that the reading job does leaves only its held input to a job of its own.
    int held =
        node.operation() instanceof EquiJoin
            ? fusions.apply(within).map(Fusion::heldInput).orElse(-1)
            : -1;
    for (int place = 0; place < node.inputs().size(); place++) {
      Node input = node.inputs().get(place);
      if (place == held) {
        job(within, input, "keep for the join", indent + "  ");
      } else {
        node(input, within, node.step() == null ? step : node.step(), indent + "  ");
      }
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
