package dev.joist.beam;

import dev.joist.cli.BeamMain;
import dev.joist.cli.jobs.JoinPipeline;

/** {@code joist join}, started the Beam way. */
public final class JoinMain {
  private JoinMain() {}

  public static void main(String[] options) {
    BeamMain.launch(JoinPipeline.class, options);
  }
}
