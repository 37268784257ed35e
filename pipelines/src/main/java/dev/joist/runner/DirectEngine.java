package dev.joist.runner;

import dev.joist.partition.Sizing;
import java.io.IOException;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.beam.sdk.Pipeline;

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
    Pipeline pipeline =
        Pipeline.create(Profile.bundled("direct").with(machine).with(overrides).options());
    steps.accept(pipeline);
    return Counters.of(pipeline.run());
  }
}
