package dev.joist.command;

import dev.joist.format.MisplacedSplitException;
import java.io.IOException;
import picocli.CommandLine.Mixin;

/** A command that plans pipelines and runs them. */
public abstract class JobCommand extends BaseCommand {
  @Mixin private OutputOptions output;
  @Mixin private RunOptions options;

  /** Plans each job, and hands it to {@link Jobs#run}. It may be called again after a failure. */
  protected abstract void plan(Jobs jobs) throws IOException;

  @Override
  protected final int run(Session session) throws IOException {
    Jobs jobs = new Jobs(session, output, options);
    while (true) {
      try {
        plan(jobs);
        jobs.summarize();
        return 0;
      } catch (MisplacedSplitException e) {
        jobs.readWhole(e);
      }
    }
  }
}
