package dev.joist.runner;

import dev.joist.UsageException;
import dev.joist.partition.Sizing;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the call says about where to run, and the choice of an engine for each job. */
public final class Runners {
  /** The share of the heap that a shuffle may take on the direct runner. */
  private static final double DIRECT_HEAP = 0.45;

  /** The runners that can be asked for by name. */
  public enum Choice {
    AUTO,
    DIRECT,
    FLINK
  }

  private final Choice choice;
  private final Profile overrides;
  private final Scratch scratch;

  /** A profile of the user's may name the runner, and its settings win over Joist's own. */
  public Runners(Choice choice, @Nullable Profile profile, Scratch scratch) {
    this.overrides = profile == null ? new Profile(Map.of(), Map.of()) : profile;
    this.scratch = scratch;
    this.choice =
        switch (overrides.beam().getOrDefault("runner", "")) {
          case "DirectRunner" -> Choice.DIRECT;
          case "FlinkRunner" -> Choice.FLINK;
          default -> choice;
        };
  }

  /** The workers that jobs are planned for. */
  public Sizing sizing() {
    return Sizing.local();
  }

  /** The engine for a job that shuffles or broadcasts so many bytes. */
  public Engine engineFor(double heldBytes) {
    Sizing sizing = sizing();
    boolean fits = heldBytes <= DIRECT_HEAP * sizing.heap();
    if (choice == Choice.DIRECT && heldBytes > sizing.heap()) {
      throw new UsageException(
          "the direct runner keeps all data in memory, and about %,.0f MB will not fit a heap of %,d MB; use --runner flink"
              .formatted(heldBytes / 1e6, sizing.heap() / 1_000_000));
    }
    return switch (choice) {
      case DIRECT -> new DirectEngine(overrides, sizing, "as asked");
      case FLINK -> new EmbeddedFlinkEngine(overrides, sizing, scratch, "as asked");
      case AUTO ->
          fits
              ? new DirectEngine(overrides, sizing, "the job fits in memory")
              : new EmbeddedFlinkEngine(
                  overrides, sizing, scratch, "the job is too large for memory");
    };
  }
}
