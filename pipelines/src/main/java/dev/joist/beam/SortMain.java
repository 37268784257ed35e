package dev.joist.beam;

import dev.joist.cli.BeamMain;
import dev.joist.cli.jobs.SortPipeline;

/** {@code joist sort}, started the Beam way. */
public final class SortMain {
  private SortMain() {}

  public static void main(String[] options) {
    BeamMain.launch(SortPipeline.class, options);
  }
}
