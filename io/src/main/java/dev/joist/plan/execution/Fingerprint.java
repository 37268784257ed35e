package dev.joist.plan.execution;

import dev.joist.plan.logical.Node;
import dev.joist.plan.logical.Scan;
import dev.joist.plan.physical.JobGraph;
import dev.joist.schema.Schema;
import java.util.BitSet;
import java.util.List;
import java.util.stream.Stream;

/**
 * All that the result of an earlier job rests on. Its own guesses were checked when it ran, so
 * where another attempt at the same output has an equal fingerprint, the result still holds.
 *
 * @param place its place among the jobs before the output
 * @param files the name and the version of each file that is read
 */
record Fingerprint(
    int place, String plan, List<Schema> schemas, List<String> files, BitSet columns) {
  static Fingerprint of(JobGraph.Intermediate result, int place) {
    List<Node> nodes = Node.allOf(List.of(result.rows()));
    return new Fingerprint(
        place,
        result.rows().toString(),
        nodes.stream().map(Node::schema).toList(),
        nodes.stream()
            .flatMap(
                node ->
                    node.operation() instanceof Scan scan
                        ? scan.table().files().stream()
                        : Stream.empty())
            .map(file -> file.name() + " " + file.data().length() + " " + file.version())
            .toList(),
        result.held());
  }
}
