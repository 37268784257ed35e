package dev.joist.benchmark;

import java.util.Locale;

/**
 * What {@code --tools} chooses from. The library, and each peer on the JVM, has a module of the
 * same name.
 */
enum Tool {
  JOIST,
  /** The job jar, submitted to the Spark of the module {@code spark} in local mode. */
  JOIST_ON_SPARK,
  LIBRARY,
  HADOOP,
  SPARK,
  BEAM,
  DUCKDB,
  GNU,
  COPY;

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
