package dev.joist.plan.logical;

import dev.joist.schema.Projection;
import dev.joist.schema.RowKey;
import dev.joist.schema.Schema;
import dev.joist.source.step.RowStep;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * An operation and the nodes that give it rows. Nodes are equal only to themselves, and only a
 * {@link Shared} one or a {@link Scan} is the input of several others.
 *
 * <p>A column is known by its place in its node's schema. No rule changes a node's schema, so those
 * places hold from binding to execution.
 */
public final class Node {
  private final Operation operation;
  private final List<Node> inputs;
  private final @Nullable String step;
  private final int height;

  private Node(Operation operation, List<Node> inputs, @Nullable String step) {
    this.operation = operation;
    this.inputs = List.copyOf(inputs);
    this.step = step;
    this.height = 1 + inputs.stream().mapToInt(Node::height).max().orElse(0);
  }

  public static Node of(Operation operation, List<Node> inputs) {
    return new Node(operation, inputs, null);
  }

  public Operation operation() {
    return operation;
  }

  public List<Node> inputs() {
    return inputs;
  }

  /** Its first input. */
  public Node input() {
    return inputs.get(0);
  }

  public Schema schema() {
    return operation.schema();
  }

  /** The name that the user gave to the step which it belongs to, if any. */
  public @Nullable String step() {
    return step;
  }

  /** The nodes on the longest way down to a scan. It exceeds that of each input. */
  public int height() {
    return height;
  }

  /** The columns that its rows are best known by, for an output that needs a key and has none. */
  public RowKey key() {
    return operation.key(inputs);
  }

  /** A node that does something to this one's rows. */
  public Node then(Operation next) {
    return of(next, List.of(this));
  }

  /** Its rows after a step that gives them the schema {@code after}. */
  public Node through(RowStep rowStep, Schema after, String description) {
    return then(new Transform(rowStep, after, description));
  }

  /** The columns that a projection picks among this node's. */
  public Node select(Projection projection) {
    return then(Project.of(schema(), projection));
  }

  public Node with(Operation other) {
    return new Node(other, inputs, step);
  }

  public Node withInputs(List<Node> others) {
    return others.equals(inputs) ? this : new Node(operation, others, step);
  }

  /** This node, and those beneath it that belong to no step yet, as parts of a named step. */
  public Node inStep(String name) {
    if (step != null || operation instanceof Shared) {
      return this;
    }
    return new Node(
        operation.inStep(name), inputs.stream().map(input -> input.inStep(name)).toList(), name);
  }

  /** Each node of some plans once, after its inputs. */
  public static List<Node> allOf(List<Node> roots) {
    Set<Node> found = new LinkedHashSet<>();
    roots.forEach(root -> root.addTo(found));
    return List.copyOf(found);
  }

  private void addTo(Set<Node> found) {
    if (!found.contains(this)) {
      inputs.forEach(input -> input.addTo(found));
      found.add(this);
    }
  }

  /** Its operation on one line, with the name of its step where that differs from {@code above}. */
  public String describe(@Nullable String above) {
    return operation.describe() + (step == null || step.equals(above) ? "" : "  [" + step + "]");
  }

  /** The plan as an indented tree. A shared node's inputs are shown at its first use. */
  @Override
  public String toString() {
    return String.join("\n", print(List.of(this)));
  }

  /** Several plans as indented trees, a line for each node. */
  public static List<String> print(List<Node> roots) {
    List<String> lines = new ArrayList<>();
    Set<Node> shown = new HashSet<>();
    roots.forEach(root -> root.print("", null, shown, lines));
    return lines;
  }

  private void print(String indent, @Nullable String above, Set<Node> shown, List<String> lines) {
    boolean repeated = operation instanceof Shared && !shown.add(this);
    lines.add(indent + describe(above) + (repeated ? ", as above" : ""));
    if (!repeated) {
      inputs.forEach(
          input -> input.print(indent + "  ", step == null ? above : step, shown, lines));
    }
  }
}
