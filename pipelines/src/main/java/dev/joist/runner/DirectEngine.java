package dev.joist.runner;

import dev.joist.block.Block;
import dev.joist.partition.Sizing;
import java.io.IOException;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.beam.runners.direct.DirectOptions;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.options.PipelineOptions;

/** Beam's direct runner, which keeps the whole shuffle on the heap. */
record DirectEngine(Profile overrides, Sizing sizing, String reason) implements Engine {
  @Override
  public String describe() {
    return "direct (" + reason + ")";
  }

  @Override
  public Counters run(Consumer<Pipeline> steps) throws IOException {
    Profile machine =
        new Profile(Map.of("targetParallelism", Integer.toString(sizing.slots())), Map.of());
    Profile profile = Profile.bundled("direct").with(machine);
    PipelineOptions options =
        overrides.beam().isEmpty()
            ? profile.options(DirectOptions.class)
            : profile.with(overrides).options();
    Pipeline pipeline = Pipeline.create(options);
    try (SharedBlocks blocks = new SharedBlocks()) {
      if (!options.as(DirectOptions.class).isEnforceEncodability()) {
        pipeline.getCoderRegistry().registerCoderForClass(Block.class, blocks);
      }
      steps.accept(pipeline);
      return Counters.of(pipeline.run());
    }
  }
}
