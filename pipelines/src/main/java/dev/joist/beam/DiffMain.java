package dev.joist.beam;

import dev.joist.cli.BeamMain;
import dev.joist.cli.jobs.DiffPipeline;

/** {@code joist diff}, started the Beam way. */
public final class DiffMain {
  private DiffMain() {}

  public static void main(String[] options) {
    BeamMain.launch(DiffPipeline.class, options);
  }
}
