package dev.joist.benchmark;

/** A tool failed or gave a wrong output, so its row has no result. */
final class BenchmarkException extends RuntimeException {
  BenchmarkException(String message) {
    super(message);
  }
}
