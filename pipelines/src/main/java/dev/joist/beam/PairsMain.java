package dev.joist.beam;

import dev.joist.cli.BeamMain;
import dev.joist.cli.jobs.PairsPipeline;

/** {@code joist pairs}, started the Beam way. */
public final class PairsMain {
  private PairsMain() {}

  public static void main(String[] options) {
    BeamMain.launch(PairsPipeline.class, options);
  }
}
