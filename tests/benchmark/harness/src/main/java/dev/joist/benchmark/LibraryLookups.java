package dev.joist.benchmark;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;

/** Joist's library and Hadoop's reader on the same MapFiles, each in a JVM of its own. */
record LibraryLookups(Path root, Bench bench, Inputs inputs) {
  static final int LOOKUPS = 100_000;

  List<Measurement> measure(Set<Tool> tools, int runs) throws IOException {
    Path program = root.resolve("tests/src/test/java/dev/joist/lookups/RandomLookups.java");
    Path questions = bench.temporary("questions");
    Pairs.write(new Random(1).longs((runs + 1L) * LOOKUPS, 0, inputs.pairCount()), questions);
    List<Measurement> measured = new ArrayList<>();
    for (Tool tool : List.of(Tool.JOIST, Tool.HADOOP)) {
      if (tools.contains(tool)) {
        List<String> printed =
            bench.runWithJoistsJars(
                program,
                List.of(
                    tool.toString(),
                    inputs.mapFiles().get().toString(),
                    questions.toString(),
                    Integer.toString(LOOKUPS)));
        // The first round is the warm-up, and the last line the peak memory.
        measured.add(
            new Measurement(
                tool,
                tool == Tool.JOIST ? "Joist's Lookup" : "Hadoop's MapFile.Reader",
                printed.subList(1, runs + 1).stream().map(Double::valueOf).toList(),
                ServerLoad.peakKilobytes(printed),
                1,
                ""));
      }
    }
    return measured;
  }
}
