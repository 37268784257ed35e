package dev.joist.beam;

import dev.joist.cli.BeamMain;
import dev.joist.cli.jobs.UnpackPipeline;

/** {@code joist unpack}, started the Beam way. */
public final class UnpackMain {
  private UnpackMain() {}

  public static void main(String[] options) {
    BeamMain.launch(UnpackPipeline.class, options);
  }
}
