package dev.joist.beam;

import dev.joist.cli.BeamMain;
import dev.joist.cli.jobs.GenPipeline;

/** {@code joist gen}, started the Beam way. */
public final class GenMain {
  private GenMain() {}

  public static void main(String[] options) {
    BeamMain.launch(GenPipeline.class, options);
  }
}
