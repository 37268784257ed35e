package dev.joist.plan.execution;

import static java.util.Objects.requireNonNull;

import dev.joist.core.block.Block;
import dev.joist.core.block.Tally;
import dev.joist.core.step.Step;
import dev.joist.plan.physical.Assembly;
import dev.joist.plan.physical.Fragment;
import dev.joist.plan.physical.Job;
import dev.joist.plan.physical.JobGraph;
import dev.joist.plan.physical.Planning;
import dev.joist.plan.physical.Source;
import dev.joist.sink.Results;
import dev.joist.source.read.BlockFile;
import dev.joist.source.read.Reading;
import java.io.IOException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.beam.sdk.values.PCollection;

/**
 * The results of earlier jobs within one pipeline. They flow on in blocks, and the step that reads
 * one samples it. A result that several jobs read is computed once.
 */
final class FlowingResults implements JobGraph.Results {
  private final JobGraph graph;
  private final Map<Fragment<?>, Job> jobs = new LinkedHashMap<>();
  private final Map<Fragment<?>, PCollection<Block>> applied = new HashMap<>();

  FlowingResults(JobGraph graph) {
    this.graph = graph;
  }

  /** The jobs that have been planned, each after those that it reads. */
  Map<Fragment<?>, Job> jobs() {
    return jobs;
  }

  @Override
  public Source of(JobGraph.Intermediate earlier, Planning reader) throws IOException {
    Fragment<Job> fragment = earlier.fragment();
    if (!jobs.containsKey(fragment)) {
      jobs.put(fragment, graph.plan(fragment, this));
    }
    return reader.source(
        BlockFile.table(earlier.stored()),
        Source.Kind.RESULT,
        assembly -> flow(fragment, assembly));
  }

  private PCollection<Block> flow(Fragment<Job> fragment, Assembly assembly) {
    PCollection<Block> blocks = applied.get(fragment);
    if (blocks != null) {
      return blocks.apply("Count once", Step.of(countingOnce())).setCoder(assembly.blocks());
    }
    blocks = requireNonNull(jobs.get(fragment)).steps().apply(assembly, new Results.Flowing());
    applied.put(fragment, blocks);
    return blocks;
  }

  /** The first reader takes the counts of rows along. All take the evidence for the guesses. */
  private static Step.Work<Block, Block> countingOnce() {
    return (block, out) -> {
      Tally tally = block.tally();
      out.accept(tally == null ? block : Block.carrying(tally.without(Reading.ROWS)));
    };
  }
}
