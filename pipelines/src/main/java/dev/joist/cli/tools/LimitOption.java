package dev.joist.cli.tools;

import dev.joist.UsageException;
import picocli.CommandLine.Option;

/** {@code --limit}. */
final class LimitOption {
  @Option(names = "--limit", order = 5, paramLabel = "N", description = "Stop after N rows.")
  private long limit = Long.MAX_VALUE;

  /** The most rows to print. */
  long rows() {
    if (limit < 0) {
      throw new UsageException("--limit must be 0 or more");
    }
    return limit;
  }
}
