package dev.joist.beam;

import dev.joist.cli.BeamMain;
import dev.joist.cli.jobs.BucketPipeline;

/** {@code joist bucket}, started the Beam way. */
public final class BucketMain {
  private BucketMain() {}

  public static void main(String[] options) {
    BeamMain.launch(BucketPipeline.class, options);
  }
}
