package dev.joist.output;

import java.util.concurrent.atomic.LongAdder;
import org.apache.beam.sdk.metrics.Metrics;

/** The figures of a job: Beam counters for its summary, and live totals for a progress display. */
public final class Counts {
  /** The namespace of Joist's counters. */
  public static final String NAMESPACE = "joist";

  /** The stored bytes that the tasks of this JVM have read. */
  public static final LongAdder BYTES_READ = new LongAdder();

  /** The partitions that the tasks of this JVM have written. */
  public static final LongAdder PARTS_WRITTEN = new LongAdder();

  private Counts() {}

  /** Adds to a counter. Outside a pipeline it does nothing. */
  public static void add(String name, long count) {
    if (count != 0) {
      Metrics.counter(NAMESPACE, name).inc(count);
    }
  }
}
