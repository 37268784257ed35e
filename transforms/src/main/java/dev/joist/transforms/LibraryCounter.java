package dev.joist.transforms;

import java.util.Locale;
import org.apache.beam.sdk.metrics.Metrics;

/** The names of the library's Beam counters. */
enum LibraryCounter {
  ROWS_IN,
  SHUFFLED_ROWS,
  RESULTS,
  PARTITIONS,
  HOT_KEYS;

  void add(long count) {
    add(name().toLowerCase(Locale.ROOT).replace('_', '-'), count);
  }

  static void add(String name, long count) {
    Metrics.counter("joist", name).inc(count);
  }
}
