package dev.joist.beam;

import dev.joist.cli.BeamMain;
import dev.joist.cli.jobs.MergePipeline;

/** {@code joist merge}, started the Beam way. */
public final class MergeMain {
  private MergeMain() {}

  public static void main(String[] options) {
    BeamMain.launch(MergePipeline.class, options);
  }
}
