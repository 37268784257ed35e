package dev.joist.benchmark;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The benchmark's command line. */
@Command(
    name = "tests/benchmark/run",
    description = "Times Joist beside its peers, checks every output, and prints tables.",
    sortOptions = false)
public final class Benchmark implements Callable<Integer> {
  private final Path root = Path.of(System.getProperty("joist.root"));

  @Option(
      names = "--rows",
      split = ",",
      paramLabel = "ROW",
      description = "Of ${COMPLETION-CANDIDATES}. Default: all.")
  Set<Row> rows = EnumSet.allOf(Row.class);

  @Option(
      names = "--tools",
      split = ",",
      paramLabel = "TOOL",
      description = "Of ${COMPLETION-CANDIDATES}. Default: all.")
  Set<Tool> tools = EnumSet.allOf(Tool.class);

  @Option(names = "--runs", paramLabel = "N", description = "Runs of each tool. Default: 3.")
  int runs = 3;

  @Option(
      names = "--runs-slow",
      paramLabel = "N",
      description = "Runs of a tool whose first takes over 15 s. Default: as --runs.")
  @Nullable Integer slowRuns;

  @Option(
      names = "--scale",
      paramLabel = "F",
      description = "Multiplies the inputs' sizes. Default: 1.")
  BigDecimal scale = BigDecimal.ONE;

  @Option(
      names = "--data",
      paramLabel = "DIR",
      description = "Keeps inputs and results. Default: tests/benchmark/target/data.")
  Path data = root.resolve("tests/benchmark/target/data");

  @Option(
      names = "--joist",
      paramLabel = "FILE",
      description = "Another checkout's launcher, to time in place of this one's.")
  Path launcher = root.resolve("joist");

  @Option(names = "--prepare", description = "Makes the inputs and measures nothing.")
  boolean prepare;

  @Option(
      names = "--report",
      description = "Prints and draws the saved results and measures nothing.")
  boolean report;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Shows this help.")
  boolean help;

  private Benchmark() {}

  public static void main(String[] args) {
    System.exit(
        new CommandLine(new Benchmark()).setCaseInsensitiveEnumValuesAllowed(true).execute(args));
  }

  @Override
  public Integer call() throws IOException {
    Path home =
        data.toAbsolutePath().resolve("scale-" + scale.stripTrailingZeros().toPlainString());
    Results results = new Results(home.resolve("results"));
    int status = 0;
    if (report) {
      for (Row row : rows) {
        print(row, results.load(row));
      }
    } else {
      status = measure(home, results);
    }
    if (!prepare && results.any()) {
      Path chart =
          (scale.compareTo(BigDecimal.ONE) == 0 ? root.resolve("docs") : home)
              .resolve("performance.svg");
      Chart.draw(results, chart);
      System.err.println("Drew " + chart);
    }
    return status;
  }

  private int measure(Path home, Results results) throws IOException {
    int status = 0;
    try (Bench bench =
        new Bench(root.resolve("tests/benchmark"), launcher.toAbsolutePath(), home)) {
      Inputs inputs = new Inputs(bench, home, scale.doubleValue());
      Race race = new Race(bench, runs, Optional.ofNullable(slowRuns).orElse(runs));
      for (Row row : rows) {
        System.err.println(row + ": " + row.title());
        try {
          List<Race.Lane> lanes = new ArrayList<>();
          for (Entrant entrant : row.entrants(inputs)) {
            if (tools.contains(entrant.tool())) {
              lanes.add(Race.Lane.prepare(entrant));
            }
          }
          List<Measurement> measured =
              prepare
                  ? List.of()
                  : switch (row) {
                    case LOOKUP -> new LibraryLookups(root, bench, inputs).measure(tools, runs);
                    case SERVER ->
                        tools.contains(Tool.JOIST)
                            ? List.of(new ServerLoad(bench, inputs).measure(runs))
                            : List.of();
                    default -> race.run(lanes);
                  };
          if (!measured.isEmpty()) {
            print(row, measured);
            results.save(row, measured);
          }
        } catch (BenchmarkException e) {
          System.err.println(row + " failed: " + e.getMessage());
          status = 1;
        }
      }
    }
    return status;
  }

  private void print(Row row, List<Measurement> measured) {
    if (!measured.isEmpty()) {
      System.out.println(Table.markdown(row, measured, scale.doubleValue()));
    }
  }
}
