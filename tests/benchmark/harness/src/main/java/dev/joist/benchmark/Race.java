package dev.joist.benchmark;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.LongSummaryStatistics;

/** Runs a row's entrants in turn, round after round, so that a slow spell falls on all alike. */
final class Race {
  private static final double SLOW_SECONDS = 15;

  private final Bench bench;
  private final int runs;
  private final int slowRuns;

  /** An entrant whose inputs and right answer are ready, and its runs so far. */
  static final class Lane {
    private final Entrant entrant;
    private final List<String> words;
    private final Check check;
    private final List<Bench.Run> runs = new ArrayList<>();
    private double imbalance;

    private Lane(Entrant entrant, List<String> words, Check check) {
      this.entrant = entrant;
      this.words = words;
      this.check = check;
    }

    static Lane prepare(Entrant entrant) throws IOException {
      if (entrant.table() != null) {
        entrant.table().get();
      }
      return new Lane(entrant, entrant.words().get(), entrant.check().get());
    }

    private Measurement measurement() {
      return new Measurement(
          entrant.tool(),
          entrant.label(),
          runs.stream().map(Bench.Run::seconds).toList(),
          runs.stream().mapToLong(Bench.Run::peakKilobytes).max().orElseThrow(),
          imbalance,
          "");
    }
  }

  Race(Bench bench, int runs, int slowRuns) {
    this.bench = bench;
    this.runs = runs;
    this.slowRuns = slowRuns;
  }

  List<Measurement> run(List<Lane> lanes) throws IOException {
    if (lanes.stream().anyMatch(lane -> lane.entrant.tool() == Tool.JOIST)) {
      // The launcher builds whatever is stale, which must not be timed.
      Path help = bench.temporary("help");
      bench.run(Tool.JOIST, Entrant.DEFAULT_HEAP, List.of("--help"), help);
    }
    while (lanes.stream().anyMatch(this::wantsRun)) {
      for (Lane lane : lanes.stream().filter(this::wantsRun).toList()) {
        Path output = bench.temporary(lane.entrant.output());
        Parts.delete(output);
        Lazy<Path> table = lane.entrant.table();
        if (table != null) {
          new IcebergCopy(output).startFrom(table.get());
        }
        Bench.Run run = bench.run(lane.entrant.tool(), lane.entrant.heap(), lane.words, output);
        System.err.printf("  %7.2f s  %s%n", run.seconds(), lane.entrant.label());
        if (lane.runs.isEmpty()) {
          lane.check.verify(output);
          LongSummaryStatistics sizes = Parts.sizes(output);
          lane.imbalance = sizes.getMax() / sizes.getAverage();
        }
        lane.runs.add(run);
        Parts.delete(output);
      }
    }
    return lanes.stream().map(Lane::measurement).toList();
  }

  private boolean wantsRun(Lane lane) {
    return lane.runs.isEmpty()
        || lane.runs.size() < (lane.runs.get(0).seconds() > SLOW_SECONDS ? slowRuns : runs);
  }
}
