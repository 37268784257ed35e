package dev.joist.beam;

import dev.joist.cli.BeamMain;
import dev.joist.cli.jobs.CompactPipeline;

/** {@code joist compact}, started the Beam way. */
public final class CompactMain {
  private CompactMain() {}

  public static void main(String[] options) {
    BeamMain.launch(CompactPipeline.class, options);
  }
}
