package dev.joist.command;

import dev.joist.UsageException;
import dev.joist.format.MisplacedSplitException;
import java.io.IOException;
import picocli.CommandLine.Mixin;

/** A command that plans pipelines and runs them. */
public abstract class JobCommand extends BaseCommand {
  @Mixin private OutputOptions output;
  @Mixin protected LoadOptions loading;
  @Mixin private RunOptions options;
  private boolean awaited;

  /** Plans each job, and hands it to {@link Jobs#run}. It may be called again after a failure. */
  protected abstract void plan(Jobs jobs) throws IOException;

  /** How an output that is an HBase table gets its rows. */
  protected abstract Load.Opener loads();

  /** Whether the command itself acts on {@code --unique}, whatever its output. */
  protected boolean canDropRepeats() {
    return false;
  }

  /** Says that something is to start after this command, whose jobs must then have ended. */
  public final void markAwaited() {
    awaited = true;
  }

  @Override
  protected final int run(Session session) throws IOException {
    if (loading.isUnique() && !output.isHBase() && !canDropRepeats()) {
      throw new UsageException("--unique is for sort, and for -o hbase://TABLE");
    }
    Jobs jobs = new Jobs(session, output, loading, options, loads());
    if (awaited && jobs.isDetached()) {
      throw new UsageException(
          "the next step cannot wait for a detached job; run the job file attached");
    }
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
