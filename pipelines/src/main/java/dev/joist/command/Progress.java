package dev.joist.command;

import dev.joist.output.Counts;
import java.io.Closeable;
import java.io.PrintStream;
import java.util.Locale;
import java.util.Timer;
import java.util.TimerTask;
import org.jspecify.annotations.Nullable;

/** One line on a terminal that shows how far a job has come. Elsewhere it shows nothing. */
final class Progress implements Closeable {
  private static final int PERIOD_MILLIS = 250;
  private static final int WIDTH = 24;
  private static final String CLEAR_LINE = "\r\033[K";

  private final PrintStream err;
  private final Job job;
  private final long readBefore = Counts.BYTES_READ.sum();
  private final long partsBefore = Counts.PARTS_WRITTEN.sum();
  private @Nullable Timer timer;

  private Progress(PrintStream err, Job job) {
    this.err = err;
    this.job = job;
  }

  static Progress start(Session session, Job job) {
    Progress progress = new Progress(session.terminal().err(), job);
    if (session.terminal().interactive() && !session.isQuiet()) {
      progress.timer = new Timer("joist-progress", true);
      progress.timer.schedule(
          new TimerTask() {
            @Override
            public void run() {
              progress.draw();
            }
          },
          PERIOD_MILLIS,
          PERIOD_MILLIS);
    }
    return progress;
  }

  private synchronized void draw() {
    if (timer == null) {
      return;
    }
    long read = Math.min(job.readBytes(), Counts.BYTES_READ.sum() - readBefore);
    long parts = Math.min(job.partitions(), Counts.PARTS_WRITTEN.sum() - partsBefore);
    double done =
        ((double) read / Math.max(1, job.readBytes()) + (double) parts / job.partitions()) / 2;
    int filled = (int) (done * WIDTH);
    err.printf(
        Locale.ROOT,
        "%s[%s%s] %3.0f%%  read %s, wrote %d of %d parts",
        CLEAR_LINE,
        "#".repeat(filled),
        ".".repeat(WIDTH - filled),
        100 * done,
        Summary.bytes((double) read),
        parts,
        job.partitions());
    err.flush();
  }

  @Override
  public synchronized void close() {
    if (timer != null) {
      timer.cancel();
      timer = null;
      err.print(CLEAR_LINE);
    }
  }
}
