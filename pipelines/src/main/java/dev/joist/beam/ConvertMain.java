package dev.joist.beam;

import dev.joist.cli.BeamMain;
import dev.joist.cli.jobs.ConvertPipeline;

/** {@code joist convert}, started the Beam way. */
public final class ConvertMain {
  private ConvertMain() {}

  public static void main(String[] options) {
    BeamMain.launch(ConvertPipeline.class, options);
  }
}
