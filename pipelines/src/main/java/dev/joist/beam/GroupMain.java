package dev.joist.beam;

import dev.joist.cli.BeamMain;
import dev.joist.cli.jobs.GroupPipeline;

/** {@code joist group}, started the Beam way. */
public final class GroupMain {
  private GroupMain() {}

  public static void main(String[] options) {
    BeamMain.launch(GroupPipeline.class, options);
  }
}
