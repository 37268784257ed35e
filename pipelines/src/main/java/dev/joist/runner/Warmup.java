package dev.joist.runner;

import dev.joist.core.step.Step;
import dev.joist.runner.local.Local;
import dev.joist.runner.profile.OptionRegistry;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.transforms.reflect.DoFnSignatures;
import org.xerial.snappy.Snappy;

/** Starts Beam on other threads while the main one plans the job. Nothing depends on it. */
public final class Warmup {
  private Warmup() {}

  public static void start() {
    background(
        () ->
            Pipeline.create(new Local(OptionRegistry::plainOptions).jobOptions())
                .getCoderRegistry());
    background(() -> DoFnSignatures.getSignature(Step.class));
    // Beam unpacks Snappy's native library among the temporary files. This loads it and deletes the
    // copy, which a killed process would leave. It would delete a library of the user's too.
    if (System.getProperty("org.xerial.snappy.lib.path") == null) {
      background(Snappy::cleanUp);
    }
  }

  /**
   * Opens the class path's jars on another thread while the main one reads the call. Logging and
   * Hadoop look for their settings in all of them.
   */
  public static void openJars() {
    background(() -> ClassLoader.getSystemResource("core-site.xml"));
  }

  private static void background(Runnable work) {
    Thread thread = new Thread(work, "joist-warmup");
    thread.setDaemon(true);
    thread.start();
  }
}
