package dev.joist.beam;

import dev.joist.cli.BeamMain;
import dev.joist.cli.jobs.PackPipeline;

/** {@code joist pack}, started the Beam way. */
public final class PackMain {
  private PackMain() {}

  public static void main(String[] options) {
    BeamMain.launch(PackPipeline.class, options);
  }
}
