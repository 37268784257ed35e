package dev.joist.core.batch;

import java.io.IOException;

/** Takes the selected rows of batches. It calls {@link Batch#fail} for a bad one, and goes on. */
@FunctionalInterface
public interface BatchSink {
  void add(Batch batch) throws IOException;
}
